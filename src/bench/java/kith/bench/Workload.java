package kith.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kith.model.Json;
import org.jspecify.annotations.Nullable;

/** What is asked of a contender. A turn decides the user, and everything else about its call. */
record Workload(Dataset data) {
  static final String SUGGESTIONS = "People suggestions";
  static final String DEEP_PAGES = "Home feed, 200 posts down";

  private static final String A_POST = "\"createdBy\":";
  private static final int RELATIONSHIPS_A_CALL = 20;
  private static final int FEW_HITS = 50;

  /** No server on this HTTP library can do better. */
  Work ceiling() {
    return new Work("A constant reply", turn -> Call.get("/health", "{"));
  }

  Work suggestions() {
    return new Work(SUGGESTIONS, turn -> own(turn, "/suggestions/people?limit=10", "\"score\":"));
  }

  List<Work> reads() {
    return List.of(
        new Work(
            "Follower page",
            turn -> own(turn, "/followers?viewer=" + data.user(turn), "\"since\":"),
            page -> page.required("items")),
        new Work(
            "In common",
            turn -> own(turn, "/in-common/" + data.companion(turn), "\"count\":"),
            whole -> whole),
        new Work("Relationships, 20 a call", this::relationships, page -> page.required("items")),
        new Work("Stats", turn -> own(turn, "/stats", "\"followers\":"), whole -> whole),
        new Work("Home feed", turn -> own(turn, "/feed", A_POST), Workload::feedItems),
        new Work("Home feed by relevance", turn -> own(turn, "/feed?order=relevance", A_POST)),
        new Work("Latest", turn -> seen(turn, "/v1/feeds/latest?"), Workload::feedItems),
        new Work("Hottest", turn -> seen(turn, "/v1/feeds/hottest?")),
        new Work("Discovery", turn -> own(turn, "/suggestions/posts", A_POST)),
        new Work("Search", turn -> search(turn, "")));
  }

  /** The rankings differ, so only searches whose hits all fit on a page are compared. */
  Work wholeSearches() {
    return new Work(
        "Search",
        turn -> search(turn, "limit=100&"),
        page -> {
          ObjectNode byId = Json.MAPPER.createObjectNode();
          if (page.required("items").size() < FEW_HITS) {
            page.required("items")
                .forEach(post -> byId.set(post.required("id").asText(), post.required("body")));
          }
          return byId;
        });
  }

  Work keenestReader() {
    Call call = Call.get("/v1/users/" + data.keenestReader() + "/feed", A_POST);
    return new Work("Home feed of the keenest reader", turn -> call);
  }

  /** {@code cursors} are by turn, and null for a reader whose feed ends sooner. */
  Work deepPages(List<@Nullable String> cursors) {
    int[] turns = IntStream.range(0, cursors.size()).filter(i -> cursors.get(i) != null).toArray();
    return new Work(
        DEEP_PAGES,
        turn -> {
          int reader = turns[turn % turns.length];
          return own(reader, "/feed?cursor=" + cursors.get(reader), A_POST);
        });
  }

  List<Work> writes() {
    return List.of(
        new Work("Follow", this::follow),
        new Work("Like", turn -> write(turn, "PUT", "/likes/" + data.anyPost(turn), "")),
        new Work("Post", turn -> write(turn, "POST", "/posts", data.newPost(turn))));
  }

  List<Work> mixes() {
    List<Work> reads = new ArrayList<>(reads());
    reads.add(suggestions());
    return List.of(
        mix("Suggestions, with a follow in ten", suggestions().call(), this::follow),
        mix("Every read, with a write in ten", inRotation(reads), inRotation(writes())));
  }

  private static Work mix(String name, IntFunction<Call> read, IntFunction<Call> write) {
    return new Work(name, turn -> (turn % 10 == 0 ? write : read).apply(turn));
  }

  private static IntFunction<Call> inRotation(List<Work> works) {
    return turn -> works.get(turn % works.size()).call().apply(turn);
  }

  private Call follow(int turn) {
    return write(turn, "PUT", "/following/" + data.anyOther(turn), "");
  }

  private Call relationships(int turn) {
    var path = new StringBuilder("/relationships?with=").append(data.companion(turn));
    for (int i = 1; i < RELATIONSHIPS_A_CALL; i++) {
      path.append("&with=").append(data.user(turn + i));
    }
    return own(turn, path.toString(), "\"id\":");
  }

  private Call search(int turn, String more) {
    return seen(turn, "/v1/search/posts?q=" + data.search(turn) + "&" + more);
  }

  private Call own(int turn, String path, String onceAnItem) {
    return Call.get("/v1/users/" + data.user(turn) + path, onceAnItem);
  }

  private Call seen(int turn, String path) {
    return Call.get(path + "viewer=" + data.user(turn), A_POST);
  }

  private Call write(int turn, String method, String path, String body) {
    return new Call(method, "/v1/users/" + data.user(turn) + path, body, "{");
  }

  private static JsonNode feedItems(JsonNode page) {
    JsonNode items = page.required("items");
    // The SQL app is spared these two.
    items.forEach(item -> item.withObject("/post").remove(List.of("sentiment", "moderation")));
    return items;
  }
}
