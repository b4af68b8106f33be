package kith.recommend;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Scores a table by a {@link Forest}, 64 rows at a time and with no native code. A <em>set</em> of
 * rows is the bits of a long. It finds the set that goes right at each threshold, so that a tree
 * can then send all the rows to their leaves in a few dozen steps.
 */
public final class Scorer {
  private static final int LEAVES = 1 << Forest.DEPTH;

  /** Every fourth row, which leaves room beside each for the four turns of its path. */
  private static final long FOURTH_ROWS = 0x1111_1111_1111_1111L;

  private static final long LOW_HALVES_OF_BYTES = 0x0F0F_0F0F_0F0F_0F0FL;

  /** Trees go in twos, whose leaves one byte names together. That halves the lookups. */
  private static final int LEAF_PAIRS = LEAVES * LEAVES;

  private final int trees;

  /**
   * Each column has a place for each of its thresholds, in rising order, and then a spare one. This
   * gives, by column and grade, the place of the first that a value is not above.
   */
  private final char[] placeOf = new char[Feature.COUNT * Forest.GRADES];

  /** By column, its first place. */
  private final int[] firsts = new int[Feature.COUNT + 1];

  /** By node, the place of its threshold. */
  private final int[] thresholdOf;

  /** By pair of trees, and by a leaf of the second and one of the first: the sum of those. */
  private final int[] pairSums;

  public Scorer(Forest forest) {
    int[] leaves = forest.leaves();
    trees = leaves.length / LEAVES;
    pairSums = new int[(trees + 1) / 2 * LEAF_PAIRS];
    for (int tree = 0; tree < trees; tree++) {
      for (int both = 0; both < LEAF_PAIRS; both++) {
        int leaf = tree % 2 == 0 ? both % LEAVES : both / LEAVES;
        pairSums[tree / 2 * LEAF_PAIRS + both] += leaves[tree * LEAVES + leaf];
      }
    }
    thresholdOf = new int[leaves.length];
    for (int column = 0; column < Feature.COUNT; column++) {
      int[] nodes = forest.nodesThatTest(column);
      int[] thresholds = IntStream.of(nodes).map(forest::threshold).distinct().sorted().toArray();
      for (int node : nodes) {
        thresholdOf[node] = firsts[column] + countBelow(forest.threshold(node), thresholds);
      }
      for (int grade = 0; grade < Forest.GRADES; grade++) {
        placeOf[column * Forest.GRADES + grade] =
            (char) (firsts[column] + countBelow(grade, thresholds));
      }
      firsts[column + 1] = firsts[column] + thresholds.length + 1;
    }
  }

  private static int countBelow(int value, int[] sorted) {
    int found = Arrays.binarySearch(sorted, value);
    return found < 0 ? ~found : found;
  }

  /** A score between 0 and 1 for each row of a table of {@link Feature}s. */
  public float[] score(float[] table) {
    float[] scores = new float[table.length / Feature.COUNT];
    for (int first = 0; first < scores.length; first += Long.SIZE) {
      int rows = Math.min(Long.SIZE, scores.length - first);
      long[][] paths = paths(setsAbove(table, first, rows));
      for (int row = 0; row < rows; row++) {
        int sum = sumOfLeaves(paths[row % Byte.SIZE], row - row % Byte.SIZE);
        scores[first + row] = (float) (1 / (1 + Math.exp(-sum / Forest.LEAF_UNITS)));
      }
    }
    return scores;
  }

  /** For each threshold, the rows that are above it. */
  private long[] setsAbove(float[] table, int firstRow, int rows) {
    long[] sets = new long[firsts[Feature.COUNT]];
    for (int row = 0; row < rows; row++) {
      int start = (firstRow + row) * Feature.COUNT;
      for (int column = 0; column < Feature.COUNT; column++) {
        sets[placeOf[column * Forest.GRADES + Forest.grade(table[start + column])]] |= 1L << row;
      }
    }
    // So far, a row stands at the first threshold that it is not above.
    for (int column = 0; column < Feature.COUNT; column++) {
      long above = -1;
      for (int place = firsts[column]; place < firsts[column + 1]; place++) {
        above &= ~sets[place];
        sets[place] = above;
      }
    }
    return sets;
  }

  /**
   * By a row's remainder of eight, and by pair of trees: the leaves that those 8 rows reach, a byte
   * each.
   */
  private long[][] paths(long[] above) {
    long[][] paths = new long[Byte.SIZE][];
    for (int rest = 0; rest < paths.length; rest++) {
      paths[rest] = new long[(trees + 1) / 2];
    }
    for (int tree = 0; tree < trees; tree++) {
      int root = trees + tree;
      long first = above[thresholdOf[root]];
      long second = turnBelow(root, first, above);
      long third = turnBelow(root, first, second, above);
      long fourth =
          pick(
              first,
              turnBelow(2 * root, second, third, above),
              turnBelow(2 * root + 1, second, third, above));
      int half = Forest.DEPTH * (tree & 1);
      for (int rest = 0; rest < Forest.DEPTH; rest++) {
        long leaves =
            (first >>> rest & FOURTH_ROWS) << 3
                | (second >>> rest & FOURTH_ROWS) << 2
                | (third >>> rest & FOURTH_ROWS) << 1
                | (fourth >>> rest & FOURTH_ROWS);
        paths[rest][tree >> 1] |= (leaves & LOW_HALVES_OF_BYTES) << half;
        paths[rest + Forest.DEPTH][tree >> 1] |=
            (leaves >>> Forest.DEPTH & LOW_HALVES_OF_BYTES) << half;
      }
    }
    return paths;
  }

  /** The rows that go right one level below a node, given those that went right at it. */
  private long turnBelow(int node, long turn, long[] above) {
    return pick(turn, above[thresholdOf[2 * node]], above[thresholdOf[2 * node + 1]]);
  }

  /** The same, two levels below. */
  private long turnBelow(int node, long turn, long next, long[] above) {
    return pick(turn, turnBelow(2 * node, next, above), turnBelow(2 * node + 1, next, above));
  }

  private static long pick(long wentRight, long left, long right) {
    return (left & ~wentRight) | (right & wentRight);
  }

  private int sumOfLeaves(long[] paths, int shift) {
    int sum = 0;
    for (int pair = 0; pair < paths.length; pair++) {
      sum += pairSums[pair * LEAF_PAIRS + ((int) (paths[pair] >>> shift) & (LEAF_PAIRS - 1))];
    }
    return sum;
  }
}
