package kith.recommend;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Picks the best few of many, among the first {@code length} scores. None is negative, and a zero
 * is never picked. The bits of positive floats sort as the floats do, so counting scores by their
 * top bits gives a floor, and only those above it need be looked at. One serves one thread.
 */
final class Top {
  /**
   * Keeps a float's exponent and three bits more, so each band of scores is at most an eighth wide.
   */
  private static final int BAND_SHIFT = 20;

  /**
   * Scores lie within a few powers of ten. All outside these bands count in the first or the last.
   */
  private static final int BANDS = 256;

  private static final int FIRST_BAND = Float.floatToRawIntBits(0x1p-20f) >>> BAND_SHIFT;

  /** Enough to guess a floor from. */
  private static final int SAMPLE = 500;

  private final int[] inBand = new int[BANDS];
  private int[] places = {};

  /** The places of the best, best first. Of equal scores, the earlier wins. */
  int[] of(int count, float[] scores, int length) {
    int step = 1 + length / SAMPLE;
    // With a margin for a sample's luck. One that is too lucky costs a second pass, and nothing
    // else.
    int guess = floorOf(band(step == 1 ? count : count / step + 3, scores, length, step));
    int size = collect(guess, scores, length);
    if (size < count && guess > 0) {
      size = collect(floorOf(band(count, scores, length, 1)), scores, length);
    }
    long[] order = new long[size];
    for (int i = 0; i < size; i++) {
      order[i] = (long) -Float.floatToRawIntBits(scores[places[i]]) << Integer.SIZE | places[i];
    }
    Arrays.sort(order);
    int[] best = new int[Math.min(count, size)];
    for (int i = 0; i < best.length; i++) {
      best[i] = (int) order[i];
    }
    return best;
  }

  /**
   * With no sorting: in no order, and of the lowest band that it needs, the earliest instead of the
   * best.
   */
  int[] roughly(int count, float[] scores, int length) {
    int band = band(count, scores, length, 1);
    int size = collect(floorOf(band), scores, length);
    int spare = count;
    for (int higher = band + 1; higher < BANDS; higher++) {
      spare -= inBand[higher];
    }
    int top = band == BANDS - 1 ? Integer.MAX_VALUE : floorOf(band + 1);
    int[] picked = new int[Math.min(count, size)];
    for (int i = 0, taken = 0; taken < picked.length; i++) {
      int isLow = 1 - ((top - Float.floatToRawIntBits(scores[places[i]])) >>> 31);
      spare -= isLow;
      picked[taken] = places[i];
      taken += 1 - (isLow & (spare >>> 31));
    }
    return picked;
  }

  /**
   * The highest band from which up there are {@code count} of every {@code step}th score, or else
   * the first.
   */
  private int band(int count, float[] scores, int length, int step) {
    Arrays.fill(inBand, 0);
    for (int i = 0; i < length; i += step) {
      int band = (Float.floatToRawIntBits(scores[i]) >>> BAND_SHIFT) - FIRST_BAND;
      inBand[Math.min(BANDS - 1, band & ~(band >> 31))]++;
    }
    int band = BANDS - 1;
    for (int above = inBand[band]; band > 0 && above < count; ) {
      above += inBand[--band];
    }
    return band;
  }

  /** The bits just below a band's. */
  private static int floorOf(int band) {
    return band == 0 ? 0 : ((FIRST_BAND + band) << BAND_SHIFT) - 1;
  }

  /** Notes the places of the scores above a floor, and returns how many they are. */
  private int collect(int floor, float[] scores, int length) {
    places = IntArrays.grow(places, length, 0);
    int[] found = places;
    float least = Float.intBitsToFloat(floor);
    int size = 0;
    for (int i = 0; i < length; i++) {
      if (scores[i] > least) {
        found[size++] = i;
      }
    }
    return size;
  }
}
