package kith.recommend;

import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Sorts scores, as a request does six times. The processor guesses wrong at every other comparison
 * of a general sort, so they are first dealt into many piles, which leaves them nearly in order.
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
    LongArrays.mergeSort(dealt);
    int[] sorted = new int[size];
    for (int i = 0; i < size; i++) {
      sorted[i] = places[(int) dealt[i]];
    }
    return sorted;
  }

  private static int width(int number) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(number);
  }
}
