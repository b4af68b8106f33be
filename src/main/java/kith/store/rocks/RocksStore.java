package kith.store.rocks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import kith.model.Periodic;
import kith.model.Slices;
import kith.store.Batch;
import kith.store.Container;
import kith.store.Document;
import kith.store.DocumentStore;
import kith.store.Key;
import kith.store.Kind;
import kith.store.Listing;
import kith.store.Stored;
import kith.store.Subscription;
import kith.store.Watchers;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Checkpoint;

/** The document store in one folder, for one process. */
public final class RocksStore implements DocumentStore {
  static final int SCAN_PAGE = 10_000;

  /** A page of a scan, or of a walk, ends here however few documents it has. */
  static final int PAGE_BYTES = 8 << 20;

  /**
   * For so many keys in one partition, it pays to know the names there, unless those are very many.
   */
  private static final int FEWEST_KEYS_TO_SIFT = 8;

  /** Fewer small documents than this leave too few files to start one. */
  private static final int FEWEST_TO_START_COMPACTION = 1_000_000;

  /** Each further batch of a partition must wait for the last, and lands among what is written. */
  private static final int LARGEST_BATCH = 5_000;

  private final Database database;
  private final ListFilters filters;
  private final Watchers watchers = new Watchers();
  private final Map<String, FeedConsumer> consumers = new ConcurrentHashMap<>();
  private final Map<Container, Committer> committers = new EnumMap<>(Container.class);
  private final Map<Container, ListReader> lists = new EnumMap<>(Container.class);
  private final FeedLog log;
  private final Sweeper sweeper;
  private final Shredder shredder;
  private final Periodic sweeping;

  /** Opens the store in a folder, or creates it there. */
  public RocksStore(Path folder, Clock clock) {
    database = new Database(folder);
    filters = new ListFilters(database);
    Runnable wake = () -> consumers.values().forEach(FeedConsumer::wake);
    for (Container container : Container.values()) {
      var cache = new ListCache();
      Runnable onCommit = container == Container.LEDGER ? wake : () -> {};
      committers.put(
          container, new Committer(database, container, cache, clock, watchers, onCommit));
      lists.put(container, new ListReader(database, container, filters, cache));
    }
    log = new FeedLog(database);
    sweeper = new Sweeper(database, log, this::committer, clock);
    shredder = new Shredder(database, clock);
    sweeping = new Periodic("sweeper", Duration.ofMinutes(1), this::sweep);
  }

  @Override
  public <T extends Document> List<@Nullable Stored<T>> readMany(List<Key<T>> keys) {
    Set<String> names = keys.size() < FEWEST_KEYS_TO_SIFT ? null : namesBeside(keys);
    if (names == null) {
      return lookUp(keys);
    }
    var found = lookUp(keys.stream().filter(key -> names.contains(key.name())).toList()).iterator();
    List<@Nullable Stored<T>> all = new ArrayList<>(keys.size());
    keys.forEach(key -> all.add(names.contains(key.name()) ? found.next() : null));
    return all;
  }

  /**
   * Those of all the documents of the keys' kind and partition. Null unless they share one, which
   * is small.
   */
  private <T extends Document> @Nullable Set<String> namesBeside(List<Key<T>> keys) {
    Key<T> first = keys.get(0);
    for (Key<T> key : keys) {
      if (!key.partition().equals(first.partition())
          || !key.kind().tag().equals(first.kind().tag())) {
        return null;
      }
    }
    return listsOf(first.kind()).namesIn(first.kind(), first.partition());
  }

  private <T extends Document> List<@Nullable Stored<T>> lookUp(List<Key<T>> keys) {
    List<@Nullable Stored<T>> found = new ArrayList<>(keys.size());
    for (List<Key<T>> slice : Slices.of(keys, SCAN_PAGE)) {
      Container container = slice.get(0).kind().container();
      List<byte[]> encoded = new ArrayList<>(slice.size());
      slice.forEach(key -> encoded.add(Layout.documentKey(key)));
      for (byte[] value : database.getAll(database.documents(container), encoded)) {
        Kind<T> kind = keys.get(found.size()).kind();
        found.add(
            value == null
                ? null
                : new Stored<>(
                    Layout.documentIn(kind, value), Long.toString(Layout.versionIn(value))));
      }
    }
    return found;
  }

  @Override
  public <T extends Document> List<T> page(
      Listing<T> listing, String partition, Listing.@Nullable Position after, int limit) {
    List<T> page = new ArrayList<>();
    Listing.Position from = after;
    while (page.size() < limit) {
      int wanted = limit - page.size();
      List<Listing.Position> positions = places(listing, partition, from, wanted);
      List<@Nullable Stored<T>> found =
          readMany(positions.stream().map(at -> listing.kind().key(partition, at.name())).toList());
      for (int i = 0; i < positions.size(); i++) {
        from = positions.get(i);
        T document = Stored.valueOf(found.get(i));
        // One that moved between the two reads no longer stands here.
        if (document != null
            && Objects.equals(document.listings().get(listing.name()), from.rank())) {
          page.add(document);
        }
      }
      if (positions.size() < wanted) {
        break;
      }
    }
    return page;
  }

  @Override
  public List<List<Listing.Position>> positions(List<Listing<?>> listings, String partition) {
    List<List<Listing.Position>> lists = new ArrayList<>(listings.size());
    listings.forEach(listing -> lists.add(places(listing, partition, null, Integer.MAX_VALUE)));
    return lists;
  }

  @Override
  public <T extends Document> List<Listing.Position> places(
      Listing<T> listing, String partition, Listing.@Nullable Position after, int limit) {
    return listsOf(listing.kind()).places(listing, partition, after, limit);
  }

  @Override
  public <T extends Document> List<String> among(
      Listing<T> listing, String partition, List<String> names) {
    if (names.isEmpty()) {
      return names;
    }
    Set<String> listed = listsOf(listing.kind()).namesIn(listing, partition, names.size());
    return listed == null
        ? DocumentStore.super.among(listing, partition, names)
        : names.stream().filter(listed::contains).toList();
  }

  private ListReader listsOf(Kind<?> kind) {
    return requireNonNull(lists.get(kind.container()));
  }

  @Override
  public <T extends Document> List<T> range(
      Kind<T> kind, String partition, String namePrefix, int limit) {
    byte[] prefix = Layout.documentKey(kind.key(partition, namePrefix));
    return documents(kind, prefix, prefix, limit, Long.MAX_VALUE);
  }

  @Override
  public <T extends Document> List<T> after(
      Kind<T> kind, String partition, @Nullable String name, int limit) {
    byte[] prefix = Layout.documentKey(kind.key(partition));
    return documents(
        kind,
        prefix,
        name == null ? prefix : Layout.after(Layout.documentKey(kind.key(partition, name))),
        limit,
        PAGE_BYTES);
  }

  @Override
  public <T extends Document> void scan(Kind<T> kind, Consumer<List<T>> pages) {
    byte[] prefix = Layout.kindPrefix(kind);
    List<T> page = documents(kind, prefix, prefix, SCAN_PAGE, PAGE_BYTES);
    while (!page.isEmpty()) {
      byte[] next = Layout.after(Layout.documentKey(page.get(page.size() - 1).key()));
      pages.accept(page);
      page = documents(kind, prefix, next, SCAN_PAGE, PAGE_BYTES);
    }
  }

  private <T extends Document> List<T> documents(
      Kind<T> kind, byte[] prefix, byte[] start, int limit, long mostBytes) {
    var bytes = new AtomicLong();
    List<T> documents = new ArrayList<>();
    database.walk(
        database.documents(kind.container()),
        prefix,
        start,
        at -> {
          byte[] value = at.value();
          documents.add(Layout.documentIn(kind, value));
          return documents.size() < limit && bytes.addAndGet(value.length) < mostBytes;
        });
    return documents;
  }

  @Override
  public BitSet commitAll(List<Batch> batches) {
    List<Committer.Pending> all = new ArrayList<>();
    Map<Container, List<Committer.Pending>> byContainer = new EnumMap<>(Container.class);
    for (Batch batch : batches) {
      var pending =
          new Committer.Pending(
              batch.partition(),
              batch.writes().stream().map(write -> Operation.of(write, filters)).toList());
      all.add(pending);
      byContainer.computeIfAbsent(batch.container(), unused -> new ArrayList<>()).add(pending);
    }
    byContainer.forEach((container, pending) -> committer(container).commit(pending));
    BitSet failed = new BitSet();
    for (int i = 0; i < all.size(); i++) {
      failed.set(i, !all.get(i).applied);
    }
    return failed;
  }

  @Override
  public int largestBatch() {
    return LARGEST_BATCH;
  }

  @Override
  public void inBulk(int documents, Runnable writes) {
    if (documents < FEWEST_TO_START_COMPACTION) {
      writes.run();
    } else {
      database.withoutCompaction(writes);
    }
  }

  private Committer committer(Container container) {
    return requireNonNull(committers.get(container));
  }

  @Override
  public synchronized Subscription consume(
      String name, List<Kind<?>> kinds, Consumer<List<Document>> handler) {
    FeedConsumer holder = consumers.get(name);
    if (holder != null && holder.running()) {
      throw new IllegalStateException("the consumer " + name + " already runs in this process");
    }
    var consumer = new FeedConsumer(name, kinds, handler, this, log);
    consumers.put(name, consumer);
    consumer.start();
    return consumer;
  }

  @Override
  public <T extends Document> void watch(Kind<T> kind, Consumer<T> watcher) {
    watchers.add(kind, watcher);
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public Subscription observe(String name) {
    throw new IllegalStateException("no other instance can open an embedded store");
  }

  @Override
  public boolean watchersAreCurrent() {
    return true;
  }

  @Override
  public boolean awaitWatchers(Duration patience) {
    return true;
  }

  /** Makes a consistent copy, as a new folder that opens as a store. Writes go on meanwhile. */
  public void checkpoint(Path folder) {
    database.call(
        db -> {
          try (Checkpoint checkpoint = Checkpoint.create(db)) {
            checkpoint.createCheckpoint(folder.toString());
            return true;
          }
        });
  }

  long readableHead() {
    return committer(Container.LEDGER).storedVersion();
  }

  long head() {
    return committer(Container.LEDGER).version();
  }

  /** Does now what otherwise happens every minute. */
  void sweep() {
    if (sweeper.sweep()) {
      shredder.askWithin(Duration.ofDays(7));
    }
  }

  @Override
  public void shred() {
    shredder.askWithin(Duration.ZERO);
  }

  /** How often the store has synced its log to disk since it was opened. */
  public long syncs() {
    return database.syncs();
  }

  @Override
  public void close() {
    sweeping.close();
    shredder.close();
    consumers.values().forEach(FeedConsumer::close);
    database.close();
  }
}
