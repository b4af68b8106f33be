package kith.recommend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kith.generate.Community;
import kith.graph.Script;
import kith.model.UserId;
import kith.relations.Audience;
import kith.relations.Visibility;
import kith.testing.Stores;
import kith.testing.TestKith;
import kith.users.Profiles;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each source of candidates has a plain twin in {@code queries/}. Below the caps the two agree. */
@Tag(Stores.EVERY_BACK_END)
class TwinsTest {
  private static final int USERS = 90;

  @AutoClose static final TestKith KITH = new TestKith();

  @BeforeAll
  static void community() throws IOException {
    KITH.load(Community.generate(USERS, 450, 11));
    // The canned queries see private accounts' edges, and suggestions do not.
    IntStream.rangeClosed(1, USERS).forEach(id -> KITH.patch("" + id, "{'private':false}"));
  }

  /** For each row's user, its number, or 1 where only presence is compared. */
  private static Map<String, Integer> rows(String query, String user, String column) {
    Map<String, Integer> rows = new HashMap<>();
    for (Object result : KITH.graph.run(Script.named(query), Map.of("user", user, "most", USERS))) {
      Map<?, ?> row = (Map<?, ?>) result;
      rows.put(
          (String) row.get("userId"), column == null ? 1 : ((Number) row.get(column)).intValue());
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource({
    "FOLLOWED_BY, friends-of-friends, via",
    "FOLLOWS_YOU, not-followed-back,",
    "SHARED_FOLLOWS, similar-follows,",
    "FOLLOWED_BY_SIMILAR, followed-by-similar,",
    "SHARED_CATEGORIES, shared-categories,"
  })
  void aSourceFindsWhatItsTwinDoes(Signal signal, String query, String column) {
    Profiles profiles = new Profiles(KITH.store);
    var visibility = new Visibility(KITH.store, profiles);
    var cache = new GraphCache(KITH.store, KITH.graph);

    int compared = 0;
    for (int id = 1; id <= USERS; id += 3) {
      UserId user = new UserId("" + id);
      Circle circle = new Circle(user, KITH.store, visibility, cache);
      Set<String> excluded = Set.copyOf(circle.nodes.keys(Exclusions.forFollowing(circle).known()));
      Map<String, Integer> gathered = new HashMap<>();
      try (var candidates = new Candidates(circle, KITH.store, cache)) {
        Evidence evidence = candidates.evidence;
        for (int node : evidence.strongest(USERS, signal)) {
          gathered.put(
              circle.nodes.key(node), column == null ? 1 : (int) evidence.value(node, signal));
        }
      }
      Map<String, Integer> twin = rows(query, user.key(), column);
      twin.keySet().removeAll(excluded);
      assertThat(gathered).as("user %s", user).isEqualTo(twin);
      compared += twin.size();
    }
    assertThat(compared).isGreaterThan(20);
  }

  @Test
  void popularAccountsAreTheMostFollowed() {
    Map<String, Integer> twin = rows("most-followed", "", "followers");
    twin.values().removeIf(followers -> followers == 0);
    List<Audience> popular = new Popularity(KITH.store).accounts();
    assertThat(
            popular.stream()
                .collect(Collectors.toMap(a -> a.user().value(), a -> (int) a.followers())))
        .isEqualTo(twin);
    assertThat(popular).isSortedAccordingTo(Comparator.comparing(account -> -account.followers()));
  }
}
