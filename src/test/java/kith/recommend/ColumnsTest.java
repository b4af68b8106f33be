package kith.recommend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.graph.Neighbours.Hop;
import kith.model.UserId;
import kith.testing.TestKith;
import kith.users.Profile;
import kith.users.Profiles;
import org.junit.jupiter.api.Test;

class ColumnsTest {
  private final Columns columns = new Columns();
  private final int ann = columns.of("ann");

  @Test
  void aListThatGrowsToTheCapIsSampledAfresh() {
    columns.fillList(ann, Hop.INCOMING, new int[0], columns.changes(ann));
    for (int fan = Lists.CAP - 1; fan > 0; fan--) {
      columns.setEdge(ann, Hop.INCOMING, fan, true);
    }
    assertThat(columns.list(ann, Hop.INCOMING)).hasSize(Lists.CAP - 1).isSorted();

    columns.setEdge(ann, Hop.INCOMING, Lists.CAP, true);

    assertThat(columns.list(ann, Hop.INCOMING)).isNull();
  }

  @Test
  void theOrderOfVerticesDoesNotRestOnTheirNumbers() {
    // The first two have one hash code, and there are enough for the table to grow.
    List<String> keys =
        Stream.concat(Stream.of("Aa", "BB"), IntStream.range(0, 300).mapToObj(i -> "u" + i))
            .toList();
    List<String> backwards = new ArrayList<>(keys);
    Collections.reverse(backwards);

    assertThat(inOrder(backwards)).isEqualTo(inOrder(keys));
  }

  private static List<String> inOrder(List<String> keys) {
    var fresh = new Columns();
    return keys.stream().map(fresh::of).sorted(fresh::compare).map(fresh::key).toList();
  }

  @Test
  void aFillThatAChangeOvertookIsNotKept() {
    int before = columns.changes(ann);
    columns.setEdge(ann, Hop.FOLLOWING, 1, false);
    columns.fillList(ann, Hop.FOLLOWING, new int[] {1}, before);
    columns.fillFollowers(ann, 7, before);

    assertThat(columns.list(ann, Hop.FOLLOWING)).isNull();
    assertThat(columns.followers(new int[] {ann})).containsExactly(Columns.UNKNOWN);
  }

  @Test
  void aNewFollowerDoesNotOvertakeAFillOfTheUserButTheirOwnFollowDoes() {
    int before = columns.userChanges(ann);
    columns.setEdge(ann, Hop.INCOMING, 1, true);
    columns.setFollowers(ann, 1);
    assertThat(columns.userChanges(ann)).isEqualTo(before);

    columns.setFollowing(ann, 1);

    assertThat(columns.userChanges(ann)).isNotEqualTo(before);
  }

  @Test
  void aFillOfAUserIsKeptUnlessTheirProfileChangedMeanwhile() throws IOException {
    Profile profile;
    try (var kith = new TestKith()) {
      kith.follows("ann>ben");
      profile = new Profiles(kith.store).require(new UserId("ann"));
    }
    var facts = new Facts(profile, new ChunkJson(profile.chunk()));
    int before = columns.userChanges(ann);
    columns.forgetUser(ann);

    columns.fillUser(ann, facts, Summary.of(profile, 0), before);
    assertThat(columns.facts(ann)).isNull();

    columns.fillUser(ann, facts, Summary.of(profile, 0), columns.userChanges(ann));
    assertThat(columns.facts(ann)).isSameAs(facts);
  }

  @Test
  void growingKeepsWhatWasCachedAndWhatHasChanged() {
    int before = columns.changes(ann);
    columns.setFollowers(ann, 3);
    columns.fillList(ann, Hop.LIKED, new int[] {4}, columns.changes(ann));

    IntStream.range(0, 5_000).forEach(other -> columns.of("u" + other));
    columns.fillFollowers(ann, 2, before);

    assertThat(columns.list(ann, Hop.LIKED)).containsExactly(4);
    assertThat(columns.followers(new int[] {ann, columns.of("u4999")}))
        .containsExactly(3, Columns.UNKNOWN);
    assertThat(columns.key(columns.find("u300"))).isEqualTo("u300");
  }

  @Test
  void aListHoldsJustItsOwnNodesAtAnyLength() {
    for (int length = 0; length <= Lists.CAP; length++) {
      int[] odd = IntStream.range(0, length).map(i -> 2 * i + 1).toArray();
      assertThat(
              IntStream.rangeClosed(0, 2 * length + 2)
                  .filter(node -> Lists.contains(odd, node))
                  .toArray())
          .isEqualTo(odd);
    }
  }
}
