package kith.recommend;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import kith.relations.Like;
import kith.relations.Pair;
import kith.store.DocumentStore;
import kith.store.Listing;

/**
 * What a viewer has done, by the ledger, so that their own writes count at once. All are nodes.
 *
 * @param following newest first
 * @param unwanted those muted or dismissed
 * @param liked categories, newest first
 * @param hasRuled whether the viewer ever ended or granted someone's follow
 */
@SuppressWarnings("ArrayRecordComponent") // One is cached for each user, and none is compared.
record Ties(int[] following, int[] requested, int[] unwanted, int[] liked, boolean hasRuled) {
  private static final List<Listing<?>> LISTS =
      List.of(Pair.FOLLOWING, Pair.REQUESTED, Pair.UNWANTED, Like.LIKED, Pair.RULED);
  private static final int[] NONE = {};
  private static final int BYTES_BESIDE_INDEXES = 64;

  /** Cost: one round trip, and time in proportion to the viewer's records. No cap applies. */
  static Ties read(DocumentStore store, String viewer, Nodes nodes) {
    Iterator<List<Listing.Position>> lists = store.positions(LISTS, viewer).iterator();
    List<Listing.Position> following = new ArrayList<>(lists.next());
    if (following.size() > Circle.MOST_FOLLOWEES) {
      // Follows with no time are shuffled, so that the first few are a fair sample.
      following.sort(
          Comparator.comparingLong((Listing.Position at) -> -at.rank())
              .thenComparingInt(at -> HashCommon.mix(at.name().hashCode() ^ viewer.hashCode())));
    }
    return new Ties(
        indexes(following, nodes),
        indexes(lists.next(), nodes),
        indexes(lists.next(), nodes),
        indexes(lists.next(), nodes),
        !lists.next().isEmpty());
  }

  private static int[] indexes(List<Listing.Position> list, Nodes nodes) {
    return list.isEmpty() ? NONE : nodes.of(Listing.names(list));
  }

  long bytes() {
    return BYTES_BESIDE_INDEXES
        + (long) Integer.BYTES
            * (following.length + requested.length + unwanted.length + liked.length);
  }
}
