package kith.app;

import static java.util.stream.Collectors.toMap;
import static kith.testing.Client.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kith.projection.Role;
import kith.testing.Client;
import kith.testing.ManualClock;
import kith.testing.StandInStores;
import kith.testing.TestKith;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What each of an app's calls asks of Cosmos DB. The table in docs/cosmos.md is held to it. */
class RoundTripsTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `([A-Z]+ /v1/\\S+)` \\| (\\d+) \\| (\\d+) \\|");
  private static final Set<String> OPERATORS =
      Set.of(
          "import",
          "settle",
          "verify",
          "ranker",
          "costs",
          "backup",
          "queries",
          "export",
          "moderation");

  /** A GET is of a list that has items, and a write changes something. */
  private static final List<String> CALLS =
      List.of(
          "PUT /v1/users/new {'username':'new'}",
          "PATCH /v1/users/new {'name':'New'}",
          "GET /v1/users/ann?viewer=bob",
          "GET /v1/usernames/ann?viewer=bob",
          "GET /v1/users/ann/stats?viewer=bob",
          "GET /v1/users/ann/following?viewer=bob",
          "GET /v1/users/ann/followers?viewer=bob",
          "GET /v1/users/ann/relationships?with=bob&with=cy",
          "GET /v1/users/ann/in-common/bob",
          "GET /v1/users/ann/categories?viewer=bob",
          "GET /v1/categories?q=j",
          "GET /v1/users/ann/suggestions/people?limit=1",
          "GET /v1/users/ann/suggestions/similar",
          "GET /v1/users/ann/suggestions/categories",
          "POST /v1/users/new/posts {'body':'On #jazz'}",
          "GET /v1/users/bob/posts?viewer=ann",
          "GET /v1/posts/@bob?viewer=ann",
          "GET /v1/posts?id=@bob&id=@cy&viewer=ann",
          "GET /v1/posts/@bob/comments?viewer=ann",
          "GET /v1/posts/@bob/likes?viewer=ann",
          "GET /v1/feeds/latest?viewer=ann",
          "GET /v1/feeds/hottest?viewer=ann",
          "GET /v1/users/ann/feed",
          "GET /v1/users/ann/suggestions/posts?limit=1",
          "GET /v1/search/posts?q=jazz&viewer=ann",
          "GET /v1/search/users?q=b&viewer=ann",
          "PUT /v1/users/ann/likes/@bob",
          "DELETE /v1/users/ann/likes/@bob",
          "PUT /v1/users/ann/points/@bob {'points':5}",
          "DELETE /v1/users/ann/points/@bob",
          "PATCH /v1/posts/@cy {'title':'New'}",
          "DELETE /v1/posts/@cy",
          "PUT /v1/users/new/following/ann",
          "DELETE /v1/users/new/following/ann",
          "DELETE /v1/users/ann/followers/di",
          "GET /v1/users/shy/follow-requests",
          "PUT /v1/users/shy/follow-requests/ann",
          "DELETE /v1/users/shy/follow-requests/bob",
          "PUT /v1/users/ann/blocks/bob",
          "GET /v1/users/ann/blocks",
          "DELETE /v1/users/ann/blocks/bob",
          "PUT /v1/users/ann/mutes/cy",
          "GET /v1/users/ann/mutes",
          "DELETE /v1/users/ann/mutes/cy",
          "PUT /v1/users/ann/categories/folk",
          "DELETE /v1/users/ann/categories/folk",
          "DELETE /v1/users/ann/suggestions/people/ed",
          "PUT /v1/users/new/extended {'password':'tea'}",
          "GET /v1/users/new/extended",
          "POST /v1/users/new/tokens",
          "POST /v1/login {'username':'new','password':'tea'}",
          "GET /v1/users/ann/export",
          "PUT /v1/users/new/suspension",
          "DELETE /v1/users/new/suspension",
          "DELETE /v1/users/new");

  /** An instance fills its search index as it starts: posts and users, from each of two ranges. */
  private static final int SCANS_AT_A_START = 4;

  private final StandInStores stores = new StandInStores();
  private final TestKith worker = new TestKith(stores, new ManualClock(), Role.ALL);

  @AfterEach
  void closeTheInstanceBeforeItsStores() throws IOException {
    try (stores) {
      worker.close();
    }
  }

  /** Makes one call on an instance that has made no other, and gives what it cost. */
  private JsonNode coldCost(String call) throws IOException {
    String[] words = call.split(" ", 3);
    long scans = stores.documents.crossPartitionQueries() + SCANS_AT_A_START;
    try (var cold = new TestKith(stores, worker.clock, Role.API)) {
      await()
          .pollDelay(Duration.ZERO)
          .until(() -> stores.documents.crossPartitionQueries() >= scans);
      // Or the projector would sometimes write a mirror first, and cost the call another try.
      worker.store.withFeedHeld(
          () -> {
            Client.Reply reply = cold.call(words[0], words[1], words.length == 3 ? words[2] : "");
            assertThat(reply.status()).as("%s: %s", call, reply.body()).isLessThan(300);
          });
      return cold.items("/v1/costs", 100).stream()
          .filter(row -> row.get("calls").asInt() == 1 && isAnApps(row.get("operation").asText()))
          .findAny()
          .orElseThrow();
    }
  }

  private static boolean isAnApps(String operation) {
    String[] parts = operation.split("/", -1);
    return parts.length > 2 && parts[1].equals("v1") && !OPERATORS.contains(parts[2]);
  }

  @Test
  void everyCallStaysInItsPartitionsAndTakesTheRoundTripsThatTheDocsGive() throws IOException {
    worker.load("likes", "user,category\nann,jazz\nbob,jazz\nbob,soul\ncy,jazz\n");
    worker.follows(
        "ann>bob", "ann>cy", "bob>cy", "bob>ann", "bob>ed", "cy>ed", "di>ann", "di>cy", "di>ed");
    worker.call("PUT", user("shy"), "{'username':'shy','private':true}").expect(201);
    worker.put("ann", "following", "shy");
    worker.put("bob", "following", "shy");
    String ofBob = worker.post("bob", "{'body':'On #jazz'}");
    String ofCy = worker.post("cy", "{'body':'On #jazz'}");
    worker.post("cy", "{'parent':'" + ofBob + "'}");
    worker.put("cy", "likes", ofBob);
    worker.put("bob", "likes", ofCy);
    worker.settle();
    long scans = stores.documents.crossPartitionQueries();

    Map<String, String> measured = new TreeMap<>();
    for (String call : CALLS) {
      worker.settle();
      long graphWide = stores.graphs.crossPartitionRequests();
      JsonNode cost = coldCost(call.replace("@bob", ofBob).replace("@cy", ofCy));
      measured.put(
          cost.get("operation").asText(), cost.get("documentTrips") + " " + cost.get("graphTrips"));

      // An instance asks once, as it starts, whether the graph is empty.
      assertThat(stores.graphs.crossPartitionRequests() - graphWide - 1)
          .as(call)
          .isLessThanOrEqualTo(call.matches("GET .*/suggestions/(?!posts).*") ? 2 : 0);
    }

    assertThat(stores.documents.crossPartitionQueries())
        .isEqualTo(scans + SCANS_AT_A_START * (long) CALLS.size());
    assertThat(measured.keySet())
        .containsExactlyInAnyOrderElementsOf(
            worker.routes().stream()
                .map(route -> route.method().name() + " " + route.path())
                .filter(RoundTripsTest::isAnApps)
                .toList());
    assertThat(
            ROW.matcher(Files.readString(Path.of("docs/cosmos.md")))
                .results()
                .collect(toMap(row -> row.group(1), row -> row.group(2) + " " + row.group(3))))
        .containsExactlyInAnyOrderEntriesOf(measured);
  }

  @Test
  void feedsTakeTheRoundTripsThatTheDocsGiveColdAndWarm() throws IOException {
    worker.load("likes", "user,category\nann,jazz\n");
    worker.follows("ann>bob", "ann>cy");
    for (String author : List.of("bob", "cy")) {
      worker.put(author, "likes", worker.post(author, "{'body':'On #jazz'}"));
    }
    worker.settle();
    List<String> rows = new ArrayList<>();

    for (String feed :
        List.of(
            "users/ann/feed",
            "users/ann/feed?order=relevance",
            "feeds/latest?viewer=ann",
            "feeds/hottest?viewer=ann",
            "users/ann/suggestions/posts")) {
      try (var kith = new TestKith(stores, worker.clock, Role.API)) {
        assertThat(kith.get("/v1/" + feed).get("items")).hasSize(2);
        int cold = trips(kith);
        kith.get("/v1/" + feed);
        String row =
            "| `/v1/%s` | %d | %d |"
                .formatted(
                    feed.replace("users/ann", "users/{id}").replace("=ann", "="),
                    cold,
                    trips(kith) - cold);

        rows.add(row);
      }
    }
    assertThat(Files.readString(Path.of("docs/cosmos.md"))).contains(String.join("\n", rows));
  }

  /**
   * Some more people who follow ann, have two posts each, and like one post. She may follow them.
   */
  private void surroundAnn(int from, int to, boolean followed) {
    var follows = new StringBuilder("follower,followee\n");
    var posts = new StringBuilder("id,createdBy,body\n");
    var likes = new StringBuilder("user,post,since\n");
    for (int i = from; i < to; i++) {
      follows.append("u" + i + ",ann\n" + (followed ? "ann,u" + i + "\n" : ""));
      posts.append("a" + i + ",u" + i + ",Hello\nb" + i + ",u" + i + ",Again\n");
      likes.append("u" + i + ",a0," + worker.clock.instant() + "\n");
    }
    worker.load("follows", follows.toString());
    worker.load("posts", posts.toString());
    worker.load("post-likes", likes.toString());
    worker.settle();
  }

  @Test
  void aCallTouchesTheDocumentsThatTheDocsGiveHoweverLongItsListIs() throws IOException {
    Map<Integer, List<String>> rows = new TreeMap<>();
    for (int crowd : List.of(50, 150)) {
      surroundAnn(crowd == 50 ? 0 : 50, crowd, crowd == 50);
      worker.call("PUT", user("fan" + crowd), "{'username':'fan" + crowd + "'}").expect(201);
      worker.put("fan" + crowd, "following", "u1");
      List<String> table = new ArrayList<>();
      for (String call :
          List.of(
              "GET /v1/users/ann/followers?viewer=u1",
              "GET /v1/users/ann/stats?viewer=u1",
              "GET /v1/users/ann/in-common/u1",
              "GET /v1/users/ann/feed",
              "GET /v1/feeds/latest?viewer=ann",
              "GET /v1/posts/a0/likes?viewer=ann",
              "PUT /v1/users/FAN/following/ann",
              "PUT /v1/users/FAN/likes/a0",
              "POST /v1/users/ann/posts {'body':'Hello'}")) {
        worker.settle();
        JsonNode cost = coldCost(call.replace("FAN", "fan" + crowd));
        table.add("| `%s` | %s |".formatted(cost.get("operation").asText(), cost.get("documents")));
      }
      rows.put(crowd, table);
    }

    assertThat(rows.get(150)).isEqualTo(rows.get(50));
    assertThat(Files.readString(Path.of("docs/cosmos.md")))
        .contains(String.join("\n", rows.get(50)));
  }

  private static int trips(Client kith) {
    return kith.items("/v1/costs", 100).stream()
        .filter(row -> isAnApps(row.get("operation").asText()))
        .mapToInt(row -> row.get("documentTrips").asInt() + row.get("graphTrips").asInt())
        .sum();
  }

  @Test
  void aColdSuggestionIsBoundedForTenFollowsAndForFiveThousand() throws IOException {
    var follows = new StringBuilder("follower,followee,since\n");
    IntStream.range(0, 10).forEach(i -> follows.append("few,a" + i + "\n"));
    IntStream.range(0, 5_000)
        .forEach(i -> follows.append("many,a" + i + (i < 60 ? ",2026-01-01" : "") + "\n"));
    // The newest followees of both have more follows between them than the budget for those.
    IntStream.range(0, 60 * 200)
        .forEach(i -> follows.append("a" + i / 200 + ",b" + (i / 200 + i % 200) + "\n"));
    IntStream.range(0, 100).forEach(i -> follows.append("b" + i + ",a" + i % 10 + "\n"));
    worker.load("follows", follows.toString());
    await()
        .atMost(Duration.ofMinutes(10))
        .until(() -> worker.call("POST", "/v1/settle").status() == 204);

    for (String user : List.of("few", "many")) {
      long edges = stores.graphs.edgesRead();
      JsonNode cost = coldCost("GET /v1/users/" + user + "/suggestions/people");

      assertThat(cost.get("documentTrips").asInt() + cost.get("graphTrips").asInt())
          .as(user)
          .isLessThanOrEqualTo(11);
      assertThat(stores.graphs.edgesRead() - edges)
          .as(user)
          .isBetween(1_400L, user.equals("few") ? 2_500L : 8_500L);
    }
  }
}
