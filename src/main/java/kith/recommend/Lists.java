package kith.recommend;

import java.nio.IntBuffer;
import java.util.Arrays;

/** Sorted arrays of nodes: all of a vertex's neighbours, or a sample of {@link #CAP}. */
final class Lists {
  /** Reading more neighbours of a vertex than this brought no better suggestions. */
  static final int CAP = 200;

  private Lists() {}

  static boolean isWhole(int[] list) {
    return list.length < CAP;
  }

  /** A binary search with no branch to mispredict, since a reason searches dozens of lists. */
  static boolean contains(int[] list, int node) {
    int low = 0;
    for (int left = list.length; left > 1; left -= left >>> 1) {
      int half = left >>> 1;
      low += half & ~((node - list[low + half]) >> 31);
    }
    return list.length > 0 && list[low] == node;
  }

  /** Of any array of nodes, which may be returned itself. */
  static int[] first(int count, int[] nodes) {
    return nodes.length <= count ? nodes : Arrays.copyOf(nodes, count);
  }

  static int[] joined(int[]... parts) {
    int length = 0;
    for (int[] part : parts) {
      length += part.length;
    }
    var all = IntBuffer.allocate(length);
    for (int[] part : parts) {
      all.put(part);
    }
    return all.array();
  }

  static int[] with(int[] list, int node) {
    int place = -Arrays.binarySearch(list, node) - 1;
    int[] longer = Arrays.copyOf(list, list.length + 1);
    System.arraycopy(list, place, longer, place + 1, list.length - place);
    longer[place] = node;
    return longer;
  }

  static int[] without(int[] list, int node) {
    return Arrays.stream(list).filter(other -> other != node).toArray();
  }
}
