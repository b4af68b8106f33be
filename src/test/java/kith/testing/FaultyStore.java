package kith.testing;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kith.store.Batch;
import kith.store.Document;
import kith.store.DocumentStore;
import kith.store.Key;
import kith.store.Kind;
import kith.store.Listing;
import kith.store.Stored;
import kith.store.Subscription;

/** A store that a test can make fail, as a throttled or cut-off remote one does. */
public final class FaultyStore implements DocumentStore {
  /** Runs around each commit. */
  public interface Fault {
    BitSet commit(List<Batch> batches, Supplier<BitSet> proceed);
  }

  private static final Fault NONE = (batches, proceed) -> proceed.get();

  private final DocumentStore store;
  private final Semaphore feedGate = new Semaphore(1, true);
  private volatile Fault fault = NONE;

  FaultyStore(DocumentStore store) {
    this.store = store;
  }

  public void inject(Fault injected) {
    fault = injected;
  }

  public void heal() {
    fault = NONE;
  }

  /** Runs something while no change reaches the feed's consumers. */
  public void withFeedHeld(Runnable action) {
    feedGate.acquireUninterruptibly();
    try {
      action.run();
    } finally {
      feedGate.release();
    }
  }

  @Override
  public BitSet commitAll(List<Batch> batches) {
    // An instance's signs of life come at any moment, and would use up a fault meant for a test's
    // write.
    boolean spared =
        batches.isEmpty() || Set.of("instances", "search").contains(batches.get(0).partition());
    return spared
        ? store.commitAll(batches)
        : fault.commit(batches, () -> store.commitAll(batches));
  }

  @Override
  public Subscription consume(String name, List<Kind<?>> kinds, Consumer<List<Document>> handler) {
    return store.consume(name, kinds, changes -> withFeedHeld(() -> handler.accept(changes)));
  }

  @Override
  public <T extends Document> List<Stored<T>> readMany(List<Key<T>> keys) {
    return store.readMany(keys);
  }

  @Override
  public <T extends Document> List<T> page(
      Listing<T> listing, String partition, Listing.Position after, int limit) {
    return store.page(listing, partition, after, limit);
  }

  @Override
  public <T extends Document> List<T> range(
      Kind<T> kind, String partition, String namePrefix, int limit) {
    return store.range(kind, partition, namePrefix, limit);
  }

  @Override
  public <T extends Document> void scan(Kind<T> kind, Consumer<List<T>> pages) {
    store.scan(kind, pages);
  }

  @Override
  public <T extends Document> void watch(Kind<T> kind, Consumer<T> watcher) {
    store.watch(kind, watcher);
  }

  @Override
  public <T extends Document> List<T> after(
      Kind<T> kind, String partition, String name, int limit) {
    return store.after(kind, partition, name, limit);
  }

  @Override
  public <T extends Document> List<String> among(
      Listing<T> listing, String partition, List<String> names) {
    return store.among(listing, partition, names);
  }

  @Override
  public int largestBatch() {
    return store.largestBatch();
  }

  @Override
  public void inBulk(int documents, Runnable writes) {
    store.inBulk(documents, writes);
  }

  @Override
  public void shred() {
    store.shred();
  }

  @Override
  public boolean isShared() {
    return store.isShared();
  }

  @Override
  public List<List<Listing.Position>> positions(List<Listing<?>> listings, String partition) {
    return store.positions(listings, partition);
  }

  @Override
  public Subscription observe(String name) {
    return store.observe(name);
  }

  @Override
  public boolean watchersAreCurrent() {
    return store.watchersAreCurrent();
  }

  @Override
  public boolean awaitWatchers(Duration patience) {
    return store.awaitWatchers(patience);
  }

  @Override
  public void close() {
    store.close();
  }

  @Override
  public <T extends Document> List<Listing.Position> places(
      Listing<T> listing, String partition, Listing.Position after, int limit) {
    return store.places(listing, partition, after, limit);
  }
}
