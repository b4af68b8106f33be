package kith.recommend;

/**
 * Sorts a few dozen scores, as a request does five times. A general sort guesses wrong at every
 * other comparison, so these are first dealt into about as many piles as there are scores.
 */
final class Order {
  private Order() {}

  static int[] asGiven(int size) {
    int[] places = new int[size];
    for (int place = 0; place < size; place++) {
      places[place] = place;
    }
    return places;
  }

  /** The places of all the scores, highest first. */
  static int[] of(float[] scores) {
    return byScore(asGiven(scores.length), scores.length, scores);
  }

  /**
   * The first {@code size} places, highest score first. Equals keep their order. No score is
   * negative, so their bits sort as they do.
   */
  static int[] byScore(int[] places, int size, float[] scores) {
    int[] bits = new int[size];
    int high = 0;
    int low = Integer.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      bits[i] = Float.floatToRawIntBits(scores[places[i]]);
      high = Math.max(high, bits[i]);
      low = Math.min(low, bits[i]);
    }
    int shift = Math.max(0, width(high - low) - width(size) - 1);
    int[] starts = new int[(2 << width(size)) + 1];
    for (int each : bits) {
      starts[((high - each) >>> shift) + 1]++;
    }
    for (int pile = 1, start = 0; pile < starts.length; pile++) {
      start += starts[pile];
      starts[pile] = start;
    }
    long[] dealt = new long[size];
    for (int i = 0; i < size; i++) {
      int behind = high - bits[i];
      dealt[starts[behind >>> shift]++] = (long) behind << Integer.SIZE | i;
    }
    finish(dealt);
    int[] sorted = new int[size];
    for (int i = 0; i < size; i++) {
      sorted[i] = places[(int) dealt[i]];
    }
    return sorted;
  }

  private static int width(int number) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(number);
  }

  /** By insertion, since nothing is out of order but within its pile. */
  private static void finish(long[] dealt) {
    for (int i = 1; i < dealt.length; i++) {
      long next = dealt[i];
      int at = i;
      for (; at > 0 && dealt[at - 1] > next; at--) {
        dealt[at] = dealt[at - 1];
      }
      dealt[at] = next;
    }
  }
}
