package kith.recommend;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Boosted trees as they are stored. Each is full. With t trees, the roots are nodes t to 2t - 1,
 * and the children of n are 2n and 2n + 1. A {@link Scorer} applies them.
 *
 * @param inputs the names of the columns
 * @param splits by node, each from {@link #split}
 * @param leaves in the order of their nodes
 */
@SuppressWarnings("ArrayRecordComponent") // A thousand numbers, and never compared.
public record Forest(List<String> inputs, int depth, long[] splits, int[] leaves) {
  /** The one depth that a {@link Scorer} is built for. */
  public static final int DEPTH = 4;

  /** Leaves are whole numbers, which add up quicker than floats. Sums within 256 of zero fit. */
  public static final double LEAF_UNITS = 1 << 23;

  /** Leaves a float's exponent and four bits more, so whole numbers up to 32 have a grade each. */
  private static final int GRADE_SHIFT = 19;

  static final int GRADES = 1 << (Integer.SIZE - 1 - GRADE_SHIFT);

  public Forest {
    if (!inputs.equals(Feature.names())) {
      throw new IllegalArgumentException("it was trained on other features");
    }
    if (depth != DEPTH
        || leaves.length % (1 << DEPTH) != 0
        || leaves.length > Character.MAX_VALUE
        || splits.length < leaves.length
        || Arrays.stream(splits)
            .anyMatch(split -> (int) split < 0 || (int) split >= Feature.COUNT)) {
      throw new IllegalArgumentException("its trees are damaged");
    }
  }

  /** An empty forest with room for some trees, for a trainer to fill in. */
  public static Forest blank(int trees) {
    return new Forest(Feature.names(), DEPTH, new long[trees << DEPTH], new int[trees << DEPTH]);
  }

  /**
   * A row goes right if its value in a column is above a threshold.
   *
   * @param threshold the bits of a float, or -1 for one below zero
   */
  public static long split(int column, int threshold) {
    return (long) threshold << Integer.SIZE | column;
  }

  /** Trees tell values apart by this alone. It rises with a value's size, and ignores its sign. */
  static int grade(float value) {
    return (Float.floatToRawIntBits(value) >>> GRADE_SHIFT) & (GRADES - 1);
  }

  /**
   * The least value of the same grade. Trees are fitted to these, so that no split is within one.
   */
  public static float rounded(float value) {
    return Float.intBitsToFloat(grade(value) << GRADE_SHIFT);
  }

  /** The highest grade that goes left. */
  int threshold(int node) {
    return (int) (splits[node] >> Integer.SIZE) >> GRADE_SHIFT;
  }

  int[] nodesThatTest(int column) {
    return IntStream.range(leaves.length >> DEPTH, leaves.length)
        .filter(node -> (int) splits[node] == column)
        .toArray();
  }
}
