package kith.recommend;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;

/** Some members of a {@link Circle}, or its categories, and for each a list of neighbours. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and the hot loop needs the arrays.
record Fan(int[] members, int[][] lists) {
  static final Fan NONE = new Fan(new int[0], new int[0][]);

  /** The first few members whose lists hold a node. */
  int[] reaching(int node, int most) {
    int[] found = new int[Math.min(most, members.length)];
    int count = 0;
    for (int i = 0; i < lists.length && count < most; i++) {
      if (Lists.contains(lists[i], node)) {
        found[count++] = members[i];
      }
    }
    return Lists.first(count, found);
  }

  /**
   * Adds to the score of each node some of a weight: the share of the members whose lists hold it.
   */
  void vote(Int2DoubleOpenHashMap scores, double weight) {
    for (int[] list : lists) {
      for (int node : list) {
        scores.addTo(node, weight / lists.length);
      }
    }
  }

  /** Whether a sampled list could hide one more path to the node. */
  boolean mayMiss(int node) {
    for (int[] list : lists) {
      if (!Lists.isWhole(list) && !Lists.contains(list, node)) {
        return true;
      }
    }
    return false;
  }
}
