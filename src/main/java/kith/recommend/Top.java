package kith.recommend;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Picks the best few of many, among the first {@code length} scores. None is negative, and a zero
 * is never picked. The bits of positive floats sort as the floats do, so counting scores by their
 * top bits gives a floor, and only those above it need be looked at. Where many scores pass a test,
 * its loop does without a branch. One serves one thread.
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

  /** Scores are dealt out to so many lanes. A lane whose best is below the floor is passed over. */
  private static final int LANES = 512;

  private final int[] inBand = new int[BANDS];
  private final float[] bestInLane = new float[LANES];
  private final float[] round = new float[LANES];
  private final int[] lanes = new int[LANES + 1];
  private int[] places = {};

  /** The places of the best, best first. Of equal scores, the earlier wins. */
  int[] of(int count, float[] scores, int length) {
    int width = Math.min(LANES, length);
    findBestInLanes(scores, length);
    int floor = floorOf(band(count, bestInLane, width));
    int open = collect(floor, bestInLane, width, lanes);
    places = IntArrays.grow(places, length + 1, 0);
    int[] found = places;
    int size = 0;
    for (int from = 0; from < length; from += LANES) {
      while (open > 0 && from + lanes[open - 1] >= length) {
        open--;
      }
      for (int i = 0; i < open; i++) {
        int place = from + lanes[i];
        if (Float.floatToRawIntBits(scores[place]) > floor) {
          found[size++] = place;
        }
      }
    }
    return Lists.first(count, Order.byScore(found, size, scores));
  }

  private void findBestInLanes(float[] scores, int length) {
    System.arraycopy(scores, 0, bestInLane, 0, Math.min(LANES, length));
    for (int from = LANES; from < length; from += LANES) {
      int width = Math.min(LANES, length - from);
      // Java uses vector instructions only where both arrays have one index.
      System.arraycopy(scores, from, round, 0, width);
      for (int lane = 0; lane < width; lane++) {
        bestInLane[lane] = Math.max(bestInLane[lane], round[lane]);
      }
    }
  }

  /**
   * With no sorting: in no order, and of the lowest band that it needs, the earliest instead of the
   * best.
   */
  int[] roughly(int count, float[] scores, int length) {
    int band = band(count, scores, length);
    places = IntArrays.grow(places, length + 1, 0);
    int[] found = places;
    int size = collect(floorOf(band), scores, length, found);
    int spare = count;
    for (int higher = band + 1; higher < BANDS; higher++) {
      spare -= inBand[higher];
    }
    int top = band == BANDS - 1 ? Integer.MAX_VALUE : floorOf(band + 1);
    int[] picked = new int[Math.min(count, size)];
    for (int i = 0, taken = 0; taken < picked.length; i++) {
      int isLow = 1 - oneIfAbove(top, scores[found[i]]);
      spare -= isLow;
      picked[taken] = found[i];
      taken += 1 - (isLow & (spare >>> 31));
    }
    return picked;
  }

  /** The highest band from which up there are {@code count} scores, or else the first. */
  private int band(int count, float[] scores, int length) {
    Arrays.fill(inBand, 0);
    for (int i = 0; i < length; i++) {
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
  private static int collect(int floor, float[] scores, int length, int[] found) {
    int size = 0;
    for (int i = 0; i < length; i++) {
      found[size] = i;
      size += oneIfAbove(floor, scores[i]);
    }
    return size;
  }

  private static int oneIfAbove(int floor, float score) {
    return (floor - Float.floatToRawIntBits(score)) >>> 31;
  }
}
