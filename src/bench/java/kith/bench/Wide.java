package kith.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;

/** Times the routes and commands that have no peer, on a Kith that has been through its trial. */
record Wide(Kith kith, Dataset data, Stopwatch watch) {
  /**
   * Calls that undo each other take turns. HUGE is the most followed account, and KEEN follows
   * most.
   */
  private static final String ROUTES =
      """
      GET /v1/users/USER
      PATCH /v1/users/USER {"bio":"TURN"}
      GET /v1/users/USER/following
      GET /v1/users/USER/follow-requests
      GET /v1/users/USER/blocks
      GET /v1/users/USER/categories
      GET /v1/users/USER/posts
      GET /v1/users/USER/suggestions/similar
      GET /v1/users/USER/suggestions/categories
      GET /v1/users/USER/export
      PUT /v1/users/USER/extended {"birthday":"2000-01-01"}
      POST /v1/users/USER/tokens
      PUT /v1/users/USER/categories/chess; DELETE /v1/users/USER/categories/chess
      PUT /v1/users/USER/mutes/OTHER; DELETE /v1/users/USER/mutes/OTHER
      PUT /v1/users/USER/blocks/OTHER; DELETE /v1/users/USER/blocks/OTHER
      PUT /v1/users/USER/suspension; DELETE /v1/users/USER/suspension
      DELETE /v1/users/USER/suggestions/people/OTHER
      GET /v1/categories?q=c
      GET /v1/posts/ANYPOST
      GET /v1/posts/ANYPOST/comments
      GET /v1/posts/ANYPOST/likes
      PATCH /v1/posts/ANYPOST {"title":"TURN"}
      GET /v1/feeds/latest?category=chess
      GET /v1/search/users?q=teal+ot
      GET /v1/moderation/queue
      POST /v1/queries/friends-of-friends {"user":"USER"}
      POST /gremlin {"gremlin":"g.V('USER').out('follows').count()"}
      GET /metrics
      GET /v1/users/HUGE/followers?limit=100
      GET /v1/users/HUGE/suggestions/people
      GET /v1/users/KEEN/suggestions/people
      GET /v1/users/KEEN/suggestions/posts
      GET /v1/users/KEEN/in-common/HUGE
      """;

  void routes() throws Exception {
    for (String row : ROUTES.lines().toList()) {
      List<String> calls =
          List.of(
              row.replace("HUGE", "" + data.mostFollowed())
                  .replace("KEEN", "" + data.keenestReader())
                  .split("; ", -1));
      IntFunction<Call> call = turn -> fill(calls.get(turn % calls.size()), turn / calls.size());
      try (Caller client = kith.api().client(call)) {
        Load load = watch.runner(() -> turn -> askAll(client, turn, calls.size())).load();
        load.flatOut(1, watch.unit().dividedBy(8));
        Load.Result result = load.flatOut(1, watch.unit().dividedBy(8));
        watch.note(Measure.ROUTES, "`" + row + "`", result.usualAndSlowMillis());
      }
    }
    kith.settle();
  }

  private static int askAll(Caller client, int turn, int calls) throws IOException, SQLException {
    for (int i = 0; i < calls; i++) {
      client.ask(turn * calls + i);
    }
    return calls;
  }

  private Call fill(String template, int turn) {
    String[] parts =
        template
            .replace("USER", "" + data.user(turn))
            .replace("OTHER", "" + data.anyOther(turn))
            .replace("ANYPOST", "" + data.anyPost(turn))
            .replace("TURN", "" + turn)
            .split(" ", 3);
    return new Call(parts[0], parts[1], parts.length > 2 ? parts[2] : "", "{");
  }

  void commands() throws Exception {
    Path out = watch.scratch().folder();
    String backup = out.resolve("backup").toString();
    command("suggest", "" + data.user(0));
    command("query", "friends-of-friends", "user=" + data.user(0));
    command("train");
    command("export", "csv", out.resolve("export").toString());
    command("backup", backup);
    watch.time(
        "Erasure of the most followed account",
        () -> {
          try (Caller client =
              kith.api().client(turn -> fill("DELETE /v1/users/" + data.mostFollowed(), turn))) {
            client.ask(0);
          }
          kith.settle();
        });
    command("verify");
    kith.stop();
    var empty = new Kith(watch.scratch());
    watch.time("`kith restore`", () -> empty.command(List.of("restore", backup)));
    watch.time(
        "A start on that data, until the caches are filled",
        () -> {
          empty.start();
          empty.settle();
        });
    empty.stop();
    watch.time("A first start", new Kith(watch.scratch())::start);
  }

  private void command(String... arguments) throws Exception {
    watch.time("`kith " + arguments[0] + "`", () -> kith.command(List.of(arguments)));
  }
}
