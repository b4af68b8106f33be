package kith.store.rocks;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import kith.store.Container;
import kith.store.Kind;
import kith.store.Listing;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;

/** Reads one container's lists, from memory where the filters or the cache can answer. */
final class ListReader {
  /**
   * To look up some names, it pays to read all that could match, unless those are more than this.
   */
  private static final int MOST_NAMES = 256;

  private final Database database;
  private final Container container;
  private final ListFilters filters;
  private final ListCache cache;

  ListReader(Database database, Container container, ListFilters filters, ListCache cache) {
    this.database = database;
    this.container = container;
    this.filters = filters;
    this.cache = cache;
  }

  List<Listing.Position> places(
      Listing<?> listing, String partition, Listing.@Nullable Position after, int limit) {
    if (!filters.mayHaveEntries(listing, partition)) {
      return List.of();
    }
    ColumnFamilyHandle family = database.lists(container);
    byte[] prefix = Layout.listPrefix(listing, partition);
    if (after == null) {
      return cache.first(
          prefix, limit, () -> stored(family, prefix, prefix, limit, Layout::positionIn));
    }
    byte[] passed =
        Layout.listKey(
            Layout.documentKey(listing.kind().key(partition, after.name())),
            Layout.place(listing.name(), after.rank()));
    return stored(family, prefix, Layout.after(passed), limit, Layout::positionIn);
  }

  /** The names in a list. Null if it is too long to be worth reading for so many lookups. */
  @Nullable Set<String> namesIn(Listing<?> listing, String partition, int lookups) {
    int most = Math.max(MOST_NAMES, lookups);
    return namesIfFewer(most, places(listing, partition, null, most));
  }

  /** The names of a partition's documents of a kind. Null if they are many. */
  @Nullable Set<String> namesIn(Kind<?> kind, String partition) {
    ColumnFamilyHandle family = database.documents(container);
    byte[] prefix = Layout.documentKey(kind.key(partition));
    return namesIfFewer(
        MOST_NAMES,
        cache.first(
            prefix,
            MOST_NAMES,
            () -> stored(family, prefix, prefix, MOST_NAMES, Layout::unranked)));
  }

  private static @Nullable Set<String> namesIfFewer(int most, List<Listing.Position> places) {
    return places.size() < most ? new HashSet<>(Listing.names(places)) : null;
  }

  private List<Listing.Position> stored(
      ColumnFamilyHandle family,
      byte[] prefix,
      byte[] start,
      int limit,
      BiFunction<byte[], byte[], Listing.Position> placeIn) {
    List<Listing.Position> places = new ArrayList<>();
    database.walk(
        family,
        prefix,
        start,
        at -> places.add(placeIn.apply(at.key(), prefix)) && places.size() < limit);
    return places;
  }
}
