package kith.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScorerTest {
  private final Random random = new Random(2);

  /** Zeroes, counts, fractions and the huge, so that values often meet a threshold exactly. */
  private float value() {
    return switch (random.nextInt(4)) {
      case 0 -> 0;
      case 1 -> (float) random.nextInt(40);
      case 2 -> random.nextFloat();
      default -> (float) Math.pow(10, random.nextInt(60) - 30);
    };
  }

  private Forest forest(int trees) {
    Forest forest = Forest.blank(trees);
    Arrays.setAll(
        forest.splits(),
        node ->
            Forest.split(
                random.nextInt(Feature.COUNT),
                node % 50 == 0 ? -1 : Float.floatToRawIntBits(value())));
    Arrays.setAll(forest.leaves(), leaf -> (int) (random.nextGaussian() / 10 * Forest.LEAF_UNITS));
    return forest;
  }

  private static double walked(Forest forest, float[] table, int row) {
    int trees = forest.leaves().length >> Forest.DEPTH;
    int sum = 0;
    for (int root = trees; root < 2 * trees; root++) {
      int node = root;
      while (node < forest.leaves().length) {
        long split = forest.splits()[node];
        float value = Forest.rounded(table[row * Feature.COUNT + (int) split]);
        node = 2 * node + (Float.floatToRawIntBits(value) > split >> Integer.SIZE ? 1 : 0);
      }
      sum += forest.leaves()[node - forest.leaves().length];
    }
    return 1 / (1 + Math.exp(-sum / Forest.LEAF_UNITS));
  }

  @Test
  void itAgreesWithWalkingEachRowDownEachTree() {
    for (int rows : new int[] {0, 1, 3, 60, 63, 64, 65, 128, 200}) {
      for (int trees : new int[] {0, 1, 7, 90}) {
        Forest forest = forest(trees);
        float[] table = new float[rows * Feature.COUNT];
        for (int i = 0; i < table.length; i++) {
          table[i] = value();
        }

        float[] scores = new Scorer(forest).score(table);

        assertThat(scores).hasSize(rows);
        for (int row = 0; row < rows; row++) {
          assertThat((double) scores[row]).isCloseTo(walked(forest, table, row), within(1e-6));
        }
      }
    }
  }

  @Test
  void aNegativeValueFromADamagedCounterStillGetsAScore() {
    float[] table = new float[Feature.COUNT];
    Arrays.fill(table, -2);

    assertThat(new Scorer(forest(60)).score(table)[0]).isStrictlyBetween(0f, 1f);
  }

  @Test
  void treesOfAnotherDepthOrWithSplitsMissingAreRefused() {
    assertThatThrownBy(() -> new Forest(Feature.names(), 3, new long[16], new int[16]))
        .hasMessage("its trees are damaged");
    assertThatThrownBy(() -> new Forest(Feature.names(), Forest.DEPTH, new long[15], new int[16]))
        .hasMessage("its trees are damaged");
  }

  @Test
  void smallCountsAreNeverRoundedAndNothingByMoreThanASixteenth() {
    for (int count = 0; count <= 32; count++) {
      assertThat(Forest.rounded((float) count)).isEqualTo((float) count);
    }
    for (int i = 0; i < 1_000; i++) {
      float value = value();
      assertThat(Forest.rounded(value)).isBetween(value * 15 / 16, value);
    }
  }
}
