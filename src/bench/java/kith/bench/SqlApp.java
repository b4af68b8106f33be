package kith.bench;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import kith.model.Json;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The app that a team would put in front of PostgreSQL: Kith's HTTP server, routes and JSON. */
public final class SqlApp {
  /** The variable that holds the JDBC URL. */
  static final String DATABASE = "BENCH_DATABASE";

  private static final String USER = "/v1/users/{id}";
  private static final String TOP = "4102444800000_0";

  /** A connection, and its statements by the names of their files. */
  private record Session(Connection connection, Map<String, PreparedStatement> statements) {}

  /**
   * A statement to run, and how its rows are shown.
   *
   * @param files of SQL, each of which stands in the one before it where that says {@code {inner}}
   */
  private record Query(String files, SqlReplies.Reply reply, List<Object> parameters) {
    Query(String files, SqlReplies.Reply reply, Object... parameters) {
      this(files, reply, List.of(parameters));
    }
  }

  private interface Route {
    Query of(Context request) throws IOException;
  }

  private final BlockingQueue<Session> pool = new ArrayBlockingQueue<>(Stopwatch.CLIENTS);

  private SqlApp() throws SQLException {
    while (pool.remainingCapacity() > 0) {
      pool.add(new Session(DriverManager.getConnection(System.getenv(DATABASE)), new HashMap<>()));
    }
  }

  public static void main(String[] arguments) throws SQLException {
    var app = new SqlApp();
    Javalin.create(
            config -> {
              config.http.compressionStrategy = CompressionStrategy.NONE;
              // As Kith has it with a remote store: every request waits, so each is passed on.
              var threads = new QueuedThreadPool();
              threads.setReservedThreads(0);
              config.jetty.threadPool = threads;
              config.routes.get("/health", request -> request.result("{}"));
              config.routes.get("/ready", request -> request.result("{}"));
              config.routes.post("/v1/settle", request -> request.status(204));
              reads().forEach((path, route) -> config.routes.get(path, app.serving(route)));
              config.routes.put(
                  USER + "/following/{other}",
                  app.serving(
                      at ->
                          new Query("follow", SqlReplies::followed, id(at), number(at, "other"))));
              config.routes.put(
                  USER + "/likes/{post}",
                  app.serving(
                      at -> new Query("like", (rows, out) -> {}, id(at), number(at, "post"))));
              config.routes.post(USER + "/posts", app.serving(SqlApp::post));
            })
        .start(Child.LOOPBACK, Integer.parseInt(arguments[0]));
  }

  /**
   * But for the home feed, each gives a first page alone, which is all that the benchmark asks for.
   */
  private static Map<String, Route> reads() {
    return Map.of(
        USER + "/suggestions/people",
        at ->
            new Query(
                "suggestions friends-of-friends",
                SqlReplies.page(limit(at), SqlReplies::suggestion),
                id(at),
                id(at)),
        USER + "/followers",
        at ->
            new Query(
                "followers",
                SqlReplies.page(limit(at), SqlReplies::follower),
                id(at),
                limit(at) + 1),
        USER + "/in-common/{other}",
        at -> new Query("in-common", SqlReplies::inCommon, id(at), number(at, "other")),
        USER + "/relationships",
        at -> {
          int[] others =
              at.queryParams("with").stream().distinct().mapToInt(Integer::parseInt).toArray();
          return new Query(
              "relationships",
              SqlReplies.page(others.length, SqlReplies::relationship),
              id(at),
              others);
        },
        USER + "/stats",
        at -> new Query("stats", SqlReplies.one(SqlReplies::stats), id(at)),
        USER + "/feed",
        SqlApp::homeFeed,
        "/v1/feeds/{feed}",
        at ->
            ranked(
                at,
                at.pathParam("feed").equals("latest") ? "latest" : "hottest",
                viewer(at),
                "",
                SqlReplies::feedItem),
        USER + "/suggestions/posts",
        at -> ranked(at, "discovery", id(at), "", SqlReplies::suggestedPost),
        "/v1/search/posts",
        at -> {
          String text = requireNonNullElse(at.queryParam("q"), "");
          return text.startsWith("#")
              ? ranked(at, "search-hashtag", viewer(at), text.substring(1), SqlReplies::post)
              : ranked(at, "search-words", viewer(at), text, SqlReplies::post);
        });
  }

  /** A cursor is the last post's date and id. */
  private static Query homeFeed(Context at) {
    if (at.queryParam("order") != null) {
      return ranked(at, "relevance", id(at), "", SqlReplies::feedItem);
    }
    String[] cursor = requireNonNullElse(at.queryParam("cursor"), TOP).split("_", -1);
    return new Query(
        "home-feed",
        SqlReplies.page(limit(at), SqlReplies::feedItem),
        id(at),
        Long.parseLong(cursor[0]),
        Integer.parseInt(cursor[1]),
        limit(at) + 1);
  }

  private static Query ranked(
      Context at, String hits, int reader, String text, SqlReplies.Reply item) {
    return new Query(
        "ranked-posts " + hits, SqlReplies.page(limit(at), item), reader, text, limit(at) + 1);
  }

  private static Query post(Context at) throws IOException {
    JsonNode post = Json.MAPPER.readTree(at.bodyAsBytes());
    at.status(201);
    return new Query(
        "post",
        SqlReplies.one(SqlReplies::post),
        id(at),
        post.get("title").asText(),
        post.get("body").asText());
  }

  private Handler serving(Route route) {
    return request -> {
      Query query = route.of(request);
      var body = new ByteArrayOutputStream(8 << 10);
      Session session = pool.take();
      try (ResultSet rows = prepared(session, query).executeQuery();
          JsonGenerator out = Json.MAPPER.createGenerator(body)) {
        query.reply().write(rows, out);
      } finally {
        pool.add(session);
      }
      if (body.size() == 0) {
        request.status(204);
      } else {
        request.contentType("application/json").res().setContentLength(body.size());
        body.writeTo(request.res().getOutputStream());
      }
    };
  }

  private static PreparedStatement prepared(Session session, Query query)
      throws IOException, SQLException {
    PreparedStatement statement = session.statements().get(query.files());
    if (statement == null) {
      String sql = "{inner}";
      for (String file : query.files().split(" ", -1)) {
        sql = sql.replace("{inner}", Project.sql(file + ".sql"));
      }
      statement = session.connection().prepareStatement(sql);
      session.statements().put(query.files(), statement);
    }
    for (int i = 0; i < query.parameters().size(); i++) {
      statement.setObject(i + 1, query.parameters().get(i));
    }
    return statement;
  }

  private static int id(Context at) {
    return number(at, "id");
  }

  private static int number(Context at, String name) {
    return Integer.parseInt(at.pathParam(name));
  }

  private static int viewer(Context at) {
    return Integer.parseInt(requireNonNullElse(at.queryParam("viewer"), "0"));
  }

  private static int limit(Context at) {
    return Integer.parseInt(requireNonNullElse(at.queryParam("limit"), "20"));
  }
}
