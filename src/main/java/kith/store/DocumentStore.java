package kith.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Partitioned JSON documents, promising no more than Cosmos DB does, so that a feature which works
 * on one back end works on all. Each call is one round trip unless it says otherwise.
 *
 * <p>A store that cannot serve throws a {@code KithException} of kind {@code UNAVAILABLE}. A write
 * that fails this way may still have happened.
 */
public interface DocumentStore extends AutoCloseable {
  /** How long a tombstone is kept at least. */
  Duration TOMBSTONE_LIFE = Duration.ofDays(30);

  /** The documents in the order of their keys, with null for each that does not exist. */
  <T extends Document> List<@Nullable Stored<T>> readMany(List<Key<T>> keys);

  /** As {@link #readMany}, for keys of several kinds in one container. */
  @SuppressWarnings("unchecked") // Each document is read as its own key's kind.
  default List<@Nullable Document> findAll(List<Key<?>> keys) {
    List<@Nullable Document> found = new ArrayList<>(keys.size());
    readMany((List<Key<Document>>) (List<?>) keys)
        .forEach(stored -> found.add(Stored.valueOf(stored)));
    return found;
  }

  /** Those of some documents that exist, in the order of their keys. */
  default <T extends Document> List<T> existing(List<Key<T>> keys) {
    return readMany(keys).stream().filter(Objects::nonNull).map(Stored::value).toList();
  }

  default <T extends Document> @Nullable Stored<T> read(Key<T> key) {
    return readMany(List.of(key)).get(0);
  }

  default <T extends Document> @Nullable T find(Key<T> key) {
    return Stored.valueOf(read(key));
  }

  /** The next documents of a list. Fewer than {@code limit} means that the list has ended. */
  <T extends Document> List<T> page(
      Listing<T> listing, String partition, Listing.@Nullable Position after, int limit);

  /** As {@link #page}, without the documents, which may be cheaper. */
  default <T extends Document> List<Listing.Position> places(
      Listing<T> listing, String partition, Listing.@Nullable Position after, int limit) {
    return page(listing, partition, after, limit).stream().map(listing::positionOf).toList();
  }

  /**
   * Those of some names that stand in a list, in the order given. Cost: one document a name, at
   * most.
   */
  default <T extends Document> List<String> among(
      Listing<T> listing, String partition, List<String> names) {
    return existing(names.stream().map(name -> listing.kind().key(partition, name)).toList())
        .stream()
        .filter(document -> document.listings().containsKey(listing.name()))
        .map(document -> document.key().name())
        .toList();
  }

  /** A whole list without its documents, which is several times cheaper. */
  default List<Listing.Position> positions(Listing<?> listing, String partition) {
    return positions(List.of(listing), partition).get(0);
  }

  /** Several lists of one partition and container, in the order asked. */
  List<List<Listing.Position>> positions(List<Listing<?>> listings, String partition);

  /** Up to {@code limit} documents of a partition whose names start with a prefix, by name. */
  <T extends Document> List<T> range(Kind<T> kind, String partition, String namePrefix, int limit);

  /**
   * Up to {@code limit} documents of a partition whose names come after one, by name. Null starts.
   * Large ones may come in a shorter page, so only an empty one is the end.
   */
  <T extends Document> List<T> after(
      Kind<T> kind, String partition, @Nullable String name, int limit);

  /** As {@link #all}, a page at a time, for a partition of any size. */
  default <T extends Document> void walk(Kind<T> kind, String partition, Consumer<List<T>> pages) {
    int size = 500;
    for (List<T> page = after(kind, partition, null, size);
        !page.isEmpty();
        page = after(kind, partition, page.get(page.size() - 1).key().name(), size)) {
      pages.accept(page);
    }
  }

  /** Every document of a kind in one partition, tombstones too. */
  default <T extends Document> List<T> all(Kind<T> kind, String partition) {
    return range(kind, partition, "", Integer.MAX_VALUE);
  }

  /**
   * Every document of a kind, page by page, in no stated order. This reads every partition: it is
   * for rebuilding and checking, never for an app's request.
   */
  <T extends Document> void scan(Kind<T> kind, Consumer<List<T>> pages);

  /**
   * Applies each batch, or none of it if one of its conditions fails. Batches are independent of
   * each other, and take effect in no stated order.
   *
   * @return the indexes of the batches whose conditions failed
   */
  BitSet commitAll(List<Batch> batches);

  /** For a caller that cuts its writes to fit, and so works whatever this is. */
  default int largestBatch() {
    return Batch.MOST_WRITES;
  }

  /** False if a condition failed, and so nothing was written. */
  default boolean commit(Batch batch) {
    return commitAll(List.of(batch)).isEmpty();
  }

  /**
   * Writes what a function makes of a document, and applies it again if another writer came
   * between.
   */
  default <T extends Document> T update(Key<T> key, Function<@Nullable T, T> change) {
    for (Contention contention = new Contention(); ; contention.lost()) {
      Stored<T> stored = read(key);
      T changed = change.apply(Stored.valueOf(stored));
      if (changed.equals(Stored.valueOf(stored)) || commit(Batch.of(Write.over(stored, changed)))) {
        return changed;
      }
    }
  }

  /** Removes a document, if it is there. Neither the feed nor a watcher sees that. */
  default void delete(Key<?> key) {
    for (Contention contention = new Contention(); ; contention.lost()) {
      Stored<?> stored = read(key);
      if (stored == null || commit(Batch.of(new Write.Delete(key, stored.etag())))) {
        return;
      }
    }
  }

  /** Runs writes of about so many documents, for which the store may put off its housekeeping. */
  default void inBulk(int documents, Runnable writes) {
    writes.run();
  }

  /**
   * Asks that what has been replaced or deleted so far leave the store's files soon. A hosted store
   * keeps its own time for that.
   */
  default void shred() {}

  /**
   * Feeds a handler the ledger's documents of the given kinds as they change, from where the
   * consumer of this name left off, or from the beginning. One holder of a name runs at a time.
   *
   * <p>Delivery is at least once. Only a document's latest version is shown, and no delete. If the
   * handler throws, it gets the changes again, and nothing behind them moves.
   */
  Subscription consume(String name, List<Kind<?>> kinds, Consumer<List<Document>> handler);

  /** Whether other instances may use this store at the same time. */
  default boolean isShared() {
    return true;
  }

  /** Follows the progress of a consumer that other instances run. It handles nothing itself. */
  Subscription observe(String name);

  /**
   * Tells a cache of each document written from now on. A write through this instance is told
   * before its commit returns. The watcher must be quick, and must not use the store.
   */
  <T extends Document> void watch(Kind<T> kind, Consumer<T> watcher);

  /**
   * Whether watchers have been told of all that was written up to five seconds ago. If not, no
   * cache may be trusted. It costs no round trip.
   */
  boolean watchersAreCurrent();

  /** Waits until watchers have been told of every write made before this call, by any instance. */
  boolean awaitWatchers(Duration patience);

  @Override
  void close();
}
