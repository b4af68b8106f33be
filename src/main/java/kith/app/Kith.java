package kith.app;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import kith.analytics.Analysis;
import kith.analytics.Queries;
import kith.export.Exporter;
import kith.feeds.Head;
import kith.graph.Graph;
import kith.graph.gremlin.QueryLimits;
import kith.http.ExportRoutes;
import kith.http.GremlinRoutes;
import kith.http.MetricsRoutes;
import kith.http.OperationRoutes;
import kith.http.QueryRoutes;
import kith.http.Route;
import kith.login.Tokens;
import kith.metrics.Metrics;
import kith.projection.ContentProjector;
import kith.projection.Erasure;
import kith.projection.Projector;
import kith.projection.Role;
import kith.projection.Upkeep;
import kith.projection.Warming;
import kith.projection.Worker;
import kith.relations.Admission;
import kith.relations.RelationErasure;
import kith.relations.RelationImport;
import kith.store.DocumentStore;
import kith.transfer.Importer;
import kith.users.UserImport;
import kith.verify.Verifier;

/** The features, wired together over one store and one graph, whichever back ends those are. */
public final class Kith implements AutoCloseable {
  private final List<Route> routes = new ArrayList<>();
  private final Worker worker;
  private final Importer importer;
  private final Analysis analysis;
  private final Exporter exporter;
  private final Tokens tokens;
  private final Metrics metrics;
  private final Searching searching;
  private final Warming warming;

  /** Starts the background work. The store and the graph stay the caller's to close. */
  public Kith(BackEnds backEnds, Clock clock, Role role, String serverKey) {
    DocumentStore store = backEnds.store();
    Settings settings = backEnds.settings();
    // Read before anything starts, so that a mistake leaves nothing running.
    QueryLimits queryLimits = settings.queryLimits();
    Duration mostLag = settings.mostLag();
    metrics = new Metrics(backEnds.costs());
    Graph graph = backEnds.graph();
    var members = new Membership(store, settings, serverKey, clock);
    var suggesting = new Suggesting(store, graph, members, clock);
    var publishing =
        new Publishing(backEnds, members.profiles, members.visibility, suggesting.cache, clock);
    ContentProjector content = publishing.projector;
    tokens = members.tokens;
    // Javalin tries routes in turn, so the busiest come first.
    List.of(suggesting.routes, members.routes, publishing.routes).forEach(routes::addAll);

    warming =
        new Warming(
            store, graph, suggesting.training, keys -> warm(keys, members, suggesting, publishing));
    searching = new Searching(backEnds, role);
    try {
      routes.addAll(
          searching.routes(publishing.views, members.profiles, members.users, members.visibility));
      List<Upkeep> upkeep = new ArrayList<>(publishing.upkeep);
      upkeep.add(suggesting.training);
      upkeep.add(warming);
      // Last, so that a settle waits for the index after all that may write a post.
      upkeep.add(searching.upkeep());
      worker = startWorker(backEnds, members, publishing, upkeep, role, mostLag, clock);
    } catch (RuntimeException e) {
      searching.close();
      throw e;
    }

    importer =
        new Importer(
            new UserImport(store, members.profiles, clock),
            new RelationImport(store, members.pairs, members.likes),
            publishing.bulk,
            content.screening(),
            bulk -> {
              worker.inTurn(bulk);
              warming.noteImport();
            });
    var verifier =
        new Verifier(store, graph, content, clock, () -> worker.settle(Duration.ofMinutes(30)));
    routes.addAll(new OperationRoutes(importer, worker, verifier).routes());
    analysis = new Analysis(graph, queryLimits);
    routes.addAll(new QueryRoutes(analysis, new Queries(members.profiles)).routes());
    routes.addAll(new GremlinRoutes(analysis).routes());
    exporter = new Exporter(store, clock);
    routes.addAll(new ExportRoutes(exporter).routes());

    if (role == Role.WORKER) {
      routes.removeIf(route -> !route.path().equals("/health") && !route.path().equals("/ready"));
    }
    measure(members, suggesting, publishing);
    routes.addAll(new MetricsRoutes(metrics).routes());
  }

  private static Worker startWorker(
      BackEnds backEnds,
      Membership members,
      Publishing publishing,
      List<Upkeep> upkeep,
      Role role,
      Duration mostLag,
      Clock clock) {
    DocumentStore store = backEnds.store();
    var erasure =
        new Erasure(
            store,
            members.profiles,
            members.extendedStore,
            new RelationErasure(members.pairs, members.likes),
            publishing.erasure);
    var projector =
        new Projector(
            store,
            backEnds.graph(),
            members.pairs,
            members.admission,
            publishing.projector,
            erasure);
    var handlers = new HashMap<>(publishing.projector.handlers());
    handlers.put(Admission.JOB, members.admission);
    return new Worker(store, projector, handlers, upkeep, role, mostLag, clock);
  }

  private static boolean warm(
      List<String> keys, Membership members, Suggesting suggesting, Publishing publishing) {
    members.visibility.warm(keys);
    publishing.projector.feeds().heads().read(Head.Of.POSTS, keys);
    publishing.projector.feeds().heads().read(Head.Of.LIKES, keys);
    return suggesting.cache.warm(keys);
  }

  private void measure(Membership members, Suggesting suggesting, Publishing publishing) {
    metrics.cache("profiles", members.profiles::cacheUse);
    metrics.cache("blocks", members.visibility::cacheUse);
    metrics.cache("neighbours", suggesting.cache::use);
    metrics.cache("posts", publishing.views::cacheUse);
    metrics.cache("heads", publishing.projector.feeds().heads()::cacheUse);
    metrics.gauge(
        "kith.projector.lag.seconds",
        "How far the projector is behind",
        () -> worker.lag().toMillis() / 1e3);
    metrics.gauge("kith.jobs.pending", "Jobs that are not done, up to 1,000", worker::pendingJobs);
    metrics.gauge("kith.jobs.failing", "Jobs whose latest step failed", worker::failingJobs);
    metrics.gauge(
        "kith.parked.records",
        "Records that the projector keeps failing on",
        worker::parkedRecords);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  public Worker worker() {
    return worker;
  }

  Warming warming() {
    return warming;
  }

  Tokens tokens() {
    return tokens;
  }

  Metrics metrics() {
    return metrics;
  }

  Analysis analysis() {
    return analysis;
  }

  /** Ends long work, so that the requests in flight finish soon. */
  void beginStop() {
    importer.close();
    exporter.close();
    analysis.close();
  }

  @Override
  public void close() {
    try (searching) {
      worker.close();
    }
  }
}
