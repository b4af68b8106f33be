package kith.recommend;

import static kith.testing.Client.json;
import static kith.testing.Client.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kith.generate.Community;
import kith.model.Json;
import kith.model.UserId;
import kith.paging.PageRequest;
import kith.paging.RankedPage;
import kith.relations.Visibility;
import kith.testing.Stores;
import kith.testing.TestKith;
import kith.users.Profiles;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag(Stores.EVERY_BACK_END)
class SuggestionsTest {
  @AutoClose final TestKith kith = new TestKith();

  private JsonNode reasonFor(String viewer, String id) {
    return kith.items(user(viewer, "suggestions", "people"), 100).stream()
        .filter(item -> item.at("/user/id").asText().equals(id))
        .findFirst()
        .orElseThrow()
        .get("reason");
  }

  private static String[] pairs(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "follows-you, X>me",
    "followed-by, me>friend friend>X",
    "similar-follows, me>star X>star",
    "similar-follows, me>star peer>star peer>X",
    "shared-categories, other>another",
    "popular, fan>X"
  })
  void everySourceHeedsEveryExclusionAtOnce(String kind, String graph) {
    Map<String, Consumer<String>> exclusions = new LinkedHashMap<>();
    exclusions.put("followed", id -> kith.put("me", "following", id));
    exclusions.put("requested", id -> kith.put("me", "following", id));
    exclusions.put("blocked", id -> kith.put("me", "blocks", id));
    exclusions.put("blocker", id -> kith.put(id, "blocks", "me"));
    exclusions.put("muted", id -> kith.put("me", "mutes", id));
    exclusions.put("dismissed", id -> kith.delete("me", "suggestions", "people", id));
    exclusions.put("undiscoverable", id -> kith.patch(id, "{'discoverable':false}"));
    kith.create("me");
    for (String id : exclusions.keySet()) {
      kith.follows(graph.replace("X", id).split(" "));
      if (kind.equals("shared-categories")) {
        kith.load("likes", "user,category\nme,jazz\n" + id + ",jazz\n");
      }
    }
    kith.settle();
    exclusions
        .keySet()
        .forEach(id -> assertThat(reasonFor("me", id).get("kind").asText()).isEqualTo(kind));

    kith.store.withFeedHeld(
        () -> {
          kith.patch("requested", "{'private':true}");
          exclusions.forEach((id, exclude) -> exclude.accept(id));
          assertThat(kith.suggested("me")).doesNotContainAnyElementsOf(exclusions.keySet());
        });
    kith.restart();
    assertThat(kith.suggested("me")).doesNotContainAnyElementsOf(exclusions.keySet());
  }

  @Test
  void noCapAppliesToExclusionsAndThePageStaysFull() {
    kith.follows(pairs(5, "me>f%d"));
    kith.follows(
        IntStream.range(0, 900).mapToObj(i -> "f" + i % 5 + ">c" + i).toArray(String[]::new));
    kith.load("blocks", "user,other\n" + String.join("\n", pairs(440, "c%d,me")));
    kith.load(
        "mutes",
        "user,other\n"
            + IntStream.range(440, 880)
                .mapToObj(i -> "me,c" + i + "\n")
                .collect(Collectors.joining()));
    assertThat(
            kith.items(user("me", "suggestions", "people"), 10).stream()
                .map(item -> item.at("/user/id").asText()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(880, 900).mapToObj(i -> "c" + i).toList());
  }

  @Test
  void myOwnWritesShowBeforeTheProjectorRuns() {
    kith.follows("old>gone", "new>found", "me>old", "fan>me");
    assertThat(reasonFor("me", "gone").get("kind").asText()).isEqualTo("followed-by");
    kith.store.withFeedHeld(
        () -> {
          kith.delete("me", "following", "old");
          kith.put("me", "following", "new");
          kith.delete("me", "followers", "fan");
          assertThat(reasonFor("me", "found"))
              .isEqualTo(
                  json("{'kind':'followed-by','count':1,'via':[{'id':'new','username':'new'}]}"));
          assertThat(reasonFor("me", "gone").get("kind").asText()).isEqualTo("popular");
          assertThat(kith.suggested("me")).doesNotContain("fan");
        });
  }

  @Test
  void goingPrivateWithdrawsOnesListsFromOthersSuggestionsAtOnce() {
    kith.follows("me>friend", "friend>secret");
    kith.put("friend", "categories", "secret hobby");
    kith.settle();
    assertThat(kith.suggested("me")).containsExactly("secret");
    assertThat(kith.column(user("me", "suggestions", "categories"), "/category"))
        .containsExactly("secret hobby");

    kith.store.withFeedHeld(
        () -> {
          kith.patch("friend", "{'private':true}");
          assertThat(kith.suggested("me")).isEmpty();
          assertThat(kith.column(user("me", "suggestions", "categories"), "/category")).isEmpty();
        });
  }

  @Test
  void moreFriendsInCommonRankHigher() {
    kith.follows(
        "me>a", "me>b", "me>c", "a>three", "b>three", "c>three", "a>two", "b>two", "c>one");
    assertThat(kith.suggested("me")).containsExactly("three", "two", "one");
  }

  @Test
  void aCountIsGivenOnlyWhereItIsExact() {
    kith.follows(pairs(Circle.MOST_FOLLOWEES + 10, "me>f%d"));
    kith.follows(pairs(Circle.MOST_FOLLOWEES + 10, "f%d>star"));
    JsonNode reason = reasonFor("me", "star");
    assertThat(reason.has("count")).isFalse();
    assertThat(reason.get("atLeast").asInt()).isEqualTo(Circle.MOST_FOLLOWEES);
  }

  @Test
  void aSpentBudgetStillReachesTheChoosiestFolloweeAndTheLatest() {
    kith.follows("choosy>gem", "me>choosy");
    kith.follows(
        IntStream.range(0, 20 * 100)
            .mapToObj(i -> "busy" + i % 20 + ">c" + i / 20)
            .toArray(String[]::new));
    kith.follows(pairs(150, "latest>n%d"));
    IntStream.range(0, 20).forEach(i -> kith.put("me", "following", "busy" + i));
    kith.put("me", "following", "latest");
    kith.settle();

    assertThat(reasonFor("me", "gem").at("/via/0/id").asText()).isEqualTo("choosy");
    assertThat(reasonFor("me", "n0").at("/via/0/id").asText()).isEqualTo("latest");
    assertThat(reasonFor("me", "c0").get("atLeast").asInt()).isBetween(10, 19);
  }

  /** A cursor cannot tell these two ids apart, so a list shows only one of them. */
  @Test
  void idsWithOneChecksumLeaveEveryoneElseTheirOwnReason() {
    kith.follows("plumless>me", "buckeroo>me", "me>friend", "friend>other");

    assertThat(reasonFor("me", "other").get("kind").asText()).isEqualTo("followed-by");
  }

  @Test
  void anUnfollowLeavesASampledListToo() {
    kith.follows(pairs(Lists.CAP + 50, "hub>c%d"));
    kith.follows("me>hub");
    String sampled = kith.suggested("me").get(0);
    kith.delete("hub", "following", sampled);
    kith.settle();
    assertThat(kith.suggested("me")).doesNotContain(sampled).hasSize(Lists.CAP + 49);
  }

  @Test
  void pagesNeverRepeatWhileScoresMoveAndTheListEnds() throws IOException {
    Community community = Community.generate(600, 12_000, 5);
    kith.load(community);
    String me = community.typicalUser().value();
    List<String> seen = new ArrayList<>();
    String cursor = "";
    do {
      JsonNode page = kith.get(user(me, "suggestions", "people") + "?limit=30&cursor=" + cursor);
      assertThat(
              page.get("items").valueStream().map(item -> -item.get("score").asDouble()).toList())
          .hasSize(30)
          .isSorted();
      page.get("items").forEach(item -> seen.add(item.at("/user/id").asText()));
      kith.put(me, "following", seen.get(seen.size() - 1));
      kith.settle();
      cursor = page.get("next").textValue();
    } while (cursor != null);
    assertThat(seen).hasSize(RankedPage.LONGEST_LIST).doesNotHaveDuplicates();
  }

  @Test
  void aCacheThatKeepsOverflowingGivesTheSameAnswers() throws IOException {
    kith.load(Community.generate(80, 500, 6));
    Profiles profiles = new Profiles(kith.store);
    var tiny = new GraphCache(kith.store, kith.graph, 1);
    var people =
        new PeopleSuggestions(
            kith.store, new Visibility(kith.store, profiles), tiny, new Models(kith.store));
    Nodes first = tiny.nodes();
    for (int id = 1; id <= 20; id++) {
      assertThat(
              people.page(new UserId("" + id), new PageRequest(100, null)).items().stream()
                  .map(item -> idIn(item.user())))
          .containsExactlyInAnyOrderElementsOf(kith.suggested("" + id));
    }
    assertThat(tiny.nodes()).isNotSameAs(first);
  }

  private static String idIn(ChunkJson user) {
    return assertDoesNotThrow(() -> Json.MAPPER.readTree(user.getValue())).get("id").asText();
  }
}
