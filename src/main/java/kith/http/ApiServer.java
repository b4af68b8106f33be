package kith.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.plugin.bundled.CorsPluginConfig;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import kith.metrics.Metrics;
import kith.model.Json;
import kith.model.KithException;
import kith.projection.Worker;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Serves routes over HTTP. */
public final class ApiServer implements AutoCloseable {
  /** A call that comes while Kith starts waits this long, and is then told to come back. */
  static final Duration START_PATIENCE = Duration.ofSeconds(30);

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

  private static final Duration SELECTOR_PATIENCE = Duration.ofMillis(4);

  /** Room for a hundred of the longest ids in a query. */
  private static final int MOST_HEADER_BYTES = 192 << 10;

  /**
   * Ids and categories may hold these once decoded. No path ever names a file, so they are safe.
   */
  private static final UriCompliance PATHS =
      UriCompliance.from(
          EnumSet.of(
              Violation.AMBIGUOUS_PATH_SEPARATOR,
              Violation.AMBIGUOUS_PATH_ENCODING,
              Violation.AMBIGUOUS_PATH_PARAMETER,
              Violation.SUSPICIOUS_PATH_CHARACTERS,
              Violation.ILLEGAL_PATH_CHARACTERS));

  /**
   * Leaves the stream to Jetty, which sends a small reply in one piece and never holds a large one
   * whole.
   */
  private static final ObjectWriter REPLIES =
      Json.MAPPER
          .writer()
          .withoutFeatures(
              JsonGenerator.Feature.AUTO_CLOSE_TARGET,
              JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM,
              JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);

  private static final int SPARE_THREADS = 64;

  /** A selector answers most reads itself, so each core has one. */
  private static final int SELECTORS = Runtime.getRuntime().availableProcessors();

  private final Gate gate;
  private final Exposure exposure;
  private final RequestLog log;
  private final Lanes lanes = new Lanes();
  private final boolean embedded;
  private final RequestThreads threads;
  private final Worker worker;
  private final Javalin javalin;

  /** {@code gremlin} is null on an instance that serves no analysts. */
  public ApiServer(
      List<Route> routes,
      @Nullable GremlinSockets gremlin,
      Gate gate,
      Worker worker,
      Metrics metrics,
      Exposure exposure,
      boolean embedded) {
    // More than the lanes hold, so that some are always free to refuse the rest.
    threads =
        new RequestThreads(
            Lanes.STRANGERS + Lanes.USERS + Lanes.KEYS + SELECTORS + SPARE_THREADS,
            SELECTOR_PATIENCE);
    this.embedded = embedded;
    this.gate = gate;
    this.exposure = exposure;
    this.log = new RequestLog(metrics);
    this.worker = worker;
    javalin =
        Javalin.create(
            config -> {
              configure(config, routes);
              if (gremlin != null) {
                gremlin.install(config);
              }
            });
    try {
      javalin.start();
    } catch (JavalinException e) {
      throw KithException.unavailable(
          "cannot listen on " + exposure.host() + ":" + exposure.port() + ": " + reason(e));
    }
  }

  private static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null
        ? reason(cause)
        : requireNonNullElse(failure.getMessage(), "no such address");
  }

  private void configure(JavalinConfig config, List<Route> routes) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;

    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    // Or an empty id would turn one route into another.
    config.router.ignoreTrailingSlashes = false;
    config.jetty.threadPool = threads;
    config.jetty.addConnector(this::connector);
    if (!exposure.origins().isEmpty()) {
      config.bundledPlugins.enableCors(cors -> cors.addRule(this::allowOrigins));
    }
    config.jetty.modifyHttpConfiguration(
        http -> {
          http.setUriCompliance(PATHS);
          http.setRequestHeaderSize(MOST_HEADER_BYTES);
          // Jetty's cache of header values ignores case by default; a key does not.
          http.setHeaderCacheCaseSensitive(true);
        });
    config.jetty.modifyServletContextHandler(
        context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
    config.jetty.modifyServer(server -> server.setStopTimeout(STOP_PATIENCE.toMillis()));
    Problems.install(config);
    for (Route route : routes) {
      Handler handler = context -> log.record(route, context, () -> answer(route, context));
      config.routes.addHttpHandler(route.method(), route.path(), handler);
      if (route.method().equals(HandlerType.GET)) {
        // Or Javalin would answer 200 by itself, to anyone, for any path that fits.
        config.routes.head(route.path(), handler);
      }
    }
  }

  private Connector connector(Server server, HttpConfiguration http) {
    var connector = new ServerConnector(server, 1, SELECTORS, new HttpConnectionFactory(http));
    connector.setHost(exposure.host());
    connector.setPort(exposure.port());
    // With a remote back end every request waits, and so is best passed on from the start.
    if (embedded) {
      threads.answerOnSelectorsOf(connector);
    }
    return connector;
  }

  private void allowOrigins(CorsPluginConfig.CorsRule rule) {
    exposure
        .origins()
        .forEach(
            origin -> {
              if (origin.equals("*")) {
                rule.anyHost();
              } else {
                rule.allowHost(origin);
              }
            });
    rule.exposeHeader("Retry-After");
    rule.exposeHeader(RequestLog.HEADER);
    rule.maxAge = (int) Duration.ofHours(1).toSeconds();
  }

  private void answer(Route route, Context context) {
    try {
      serve(route, context);
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      Problems.answer(failure, context);
    }
  }

  @SuppressWarnings("try") // The place is only held.
  private void serve(Route route, Context context) throws IOException {
    if (!route.method().equals(HandlerType.GET)) {
      threads.willWait();
    }
    Gate.Bearer bearer = route.needsKey() ? gate.admit(route.access(), context) : null;
    try (Lanes.Place place = lanes.enter(route, bearer == null ? null : bearer.user())) {
      if (route.needs() != Route.Needs.NOTHING) {
        worker.awaitReady(START_PATIENCE);
        context.header("Cache-Control", "no-store");
      }
      if (route.needs() == Route.Needs.NO_LAG) {
        worker.requireKeepingUp();
      }
      send(route.handler().handle(new Call(route, context, bearer, exposure)), context);
    }
  }

  private static void send(@Nullable Object reply, Context context) throws IOException {
    if (reply == null) {
      context.status(204).res().setContentType(null);

    } else if (!(reply instanceof Call.Sent)) {
      REPLIES.writeValue(context.contentType("application/json").res().getOutputStream(), reply);
    }
  }

  public int port() {
    return javalin.port();
  }

  /** Lets requests in flight finish. */
  @Override
  public void close() {
    try {
      javalin.stop();
    } catch (JavalinException e) {
      LoggerFactory.getLogger(ApiServer.class).warn("Stopped with requests still in flight");
    }
  }
}
