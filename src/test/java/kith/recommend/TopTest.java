package kith.recommend;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopTest {
  private final Random random = new Random(1);
  private final Top top = new Top();

  private interface Check {
    void of(int count, float[] scores, int length, List<Integer> bestFirst);
  }

  /** Short and long, with many ties and zeroes, and with scores far outside the bands. */
  private void forManyTables(Check check) {
    for (int round = 0; round < 600; round++) {
      int length = random.nextInt(round % 3 == 0 ? 4_000 : 300);
      int distinct = 1 + random.nextInt(200);
      float[] scores = new float[length + 5];
      for (int i = 0; i < scores.length; i++) {
        scores[i] = (float) Math.pow(random.nextInt(distinct) / 50.0, 1 + round % 20);
      }
      int count = 1 + random.nextInt(round % 7 == 0 ? 1_500 : 100);
      check.of(
          count,
          scores,
          length,
          IntStream.range(0, length)
              .filter(i -> scores[i] > 0)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> -scores[i]))
              .limit(count)
              .toList());
    }
  }

  @Test
  void itAgreesWithSortingEverything() {
    forManyTables(
        (count, scores, length, bestFirst) ->
            assertThat(IntStream.of(top.of(count, scores, length)).boxed().toList())
                .isEqualTo(bestFirst));
  }

  @Test
  void anOrderOfAllKeepsEqualsInPlaceAndZeroesLast() {
    forManyTables(
        (count, scores, length, bestFirst) ->
            assertThat(IntStream.of(Order.of(scores)).boxed().toList())
                .isEqualTo(
                    IntStream.range(0, scores.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> -scores[i]))
                        .toList()));
    assertThat(Order.of(new float[0])).isEmpty();
  }

  @Test
  void aRoughPickIsAsManyAndMissesOnlyThoseNearTheCut() {
    forManyTables(
        (count, scores, length, bestFirst) -> {
          List<Integer> picked = IntStream.of(top.roughly(count, scores, length)).boxed().toList();
          assertThat(picked)
              .hasSameSizeAs(bestFirst)
              .doesNotHaveDuplicates()
              .allMatch(i -> scores[i] > 0);
          float cut = bestFirst.isEmpty() ? 0 : scores[bestFirst.get(bestFirst.size() - 1)];
          if (cut > 1e-5 && cut < 1e3) {
            assertThat(picked)
                .allMatch(i -> scores[i] > cut / 1.13)
                .containsAll(bestFirst.stream().filter(i -> scores[i] > cut * 1.13).toList());
          }
        });
  }
}
