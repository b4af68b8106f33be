package kith.store.rocks;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kith.model.KithException;
import kith.store.Container;
import kith.store.Watchers;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * Commits one container's batches in groups.
 *
 * <p>One caller at a time leads: it takes every batch that waits, checks their conditions, and
 * makes one RocksDB write with one sync for them all. Callers that arrive meanwhile form the next
 * group. With one leader, conditions need no other lock and versions appear in order, which the
 * feed relies on. RocksDB shows a write only once it is synced, so nothing that can be lost is ever
 * read.
 */
final class Committer {
  private static final byte[] NOTHING = {};

  /** A batch on its way. The leader sets the outcome, and its lock publishes it. */
  static final class Pending {
    final String partition;
    final List<Operation> operations;
    boolean applied;
    private boolean done;
    private @Nullable RuntimeException failure;

    Pending(String partition, List<Operation> operations) {
      this.partition = partition;
      this.operations = operations;
    }
  }

  private final Database database;
  private final Container container;
  private final ListCache listCache;
  private final Clock clock;
  private final Watchers watchers;
  private final Runnable onCommit;
  // The ids of the column families.
  private final int bookkeeping;
  private final int documents;
  private final int lists;

  /** The leader's alone. */
  private final RawBatch changes = new RawBatch();

  private List<Pending> waiting = new ArrayList<>();
  private boolean led;
  private volatile long version;

  Committer(
      Database database,
      Container container,
      ListCache listCache,
      Clock clock,
      Watchers watchers,
      Runnable onCommit) {
    this.database = database;
    this.container = container;
    this.listCache = listCache;
    this.clock = clock;
    this.watchers = watchers;
    this.onCommit = onCommit;
    bookkeeping = database.bookkeeping().getID();
    documents = database.documents(container).getID();
    lists = database.lists(container).getID();
    version = storedVersion();
  }

  /** The version of the latest write that can be read, even if its commit has not yet returned. */
  long storedVersion() {
    byte[] key = Layout.versionKey(container);
    return database.call(db -> Layout.versionIn(db.get(database.bookkeeping(), key)));
  }

  /** The version of the latest commit. */
  long version() {
    return version;
  }

  void commit(List<Pending> batches) {
    if (batches.isEmpty()) {
      return;
    }
    Pending mine = batches.get(0);
    List<Pending> group = join(batches);
    if (!group.isEmpty()) {
      lead(group);
    }
    if (mine.failure != null) {
      throw mine.failure;
    }
  }

  /** Waits, and returns the group to lead, or none if another leader took these batches. */
  private synchronized List<Pending> join(List<Pending> batches) {
    waiting.addAll(batches);
    Pending mine = batches.get(0);
    boolean interrupted = false;
    while (led && !mine.done) {
      try {
        wait();
      } catch (InterruptedException e) {
        // The batches are queued, so their caller must stay to hear the outcome.
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (mine.done) {
      return List.of();
    }
    led = true;
    List<Pending> group = waiting;
    waiting = new ArrayList<>();
    return group;
  }

  private void lead(List<Pending> group) {
    // Stands if an Error ends the write, so that no follower takes it for a success.
    RuntimeException failure = KithException.unavailable("the write did not finish");
    try {
      for (List<Pending> rest = group; !rest.isEmpty(); ) {
        rest = writeOneOfEachPartition(rest);
      }
      failure = null;
    } catch (RuntimeException e) {
      failure = e;
    } finally {
      release(group, failure);
    }
  }

  private synchronized void release(List<Pending> group, @Nullable RuntimeException failure) {
    for (Pending batch : group) {
      batch.done = true;
      batch.failure = failure;
    }
    led = false;
    notifyAll();
  }

  /** A second batch of a partition must see the first, so it is returned for a later write. */
  private List<Pending> writeOneOfEachPartition(List<Pending> batches) {
    List<byte[]> keys = new ArrayList<>();
    batches.forEach(batch -> batch.operations.forEach(operation -> keys.add(operation.key)));
    List<byte @Nullable []> found = database.getAll(database.documents(container), keys);

    Set<String> written = new HashSet<>();
    List<Pending> later = new ArrayList<>();
    List<Operation> operations = new ArrayList<>();
    List<byte @Nullable []> replaced = new ArrayList<>();
    int from = 0;
    for (Pending batch : batches) {
      List<byte @Nullable []> current = found.subList(from, from + batch.operations.size());
      from += batch.operations.size();
      if (written.contains(batch.partition)) {
        later.add(batch);
      } else if (allowed(batch.operations, current)) {
        written.add(batch.partition);
        operations.addAll(batch.operations);
        replaced.addAll(current);
        batch.applied = true;
      }
    }
    if (!operations.isEmpty()) {
      version = database.call(db -> write(db, operations, replaced));
      announce(operations);
    }
    return later;
  }

  private static boolean allowed(List<Operation> operations, List<byte @Nullable []> current) {
    for (int i = 0; i < operations.size(); i++) {
      if (!operations.get(i).allows(current.get(i))) {
        return false;
      }
    }
    return true;
  }

  private long write(RocksDB db, List<Operation> operations, List<byte @Nullable []> replaced)
      throws RocksDBException {
    long next = version + 1;
    changes.clear();
    IntList changedLists = new IntArrayList();
    for (int i = 0; i < operations.size(); i++) {
      stage(changedLists, operations.get(i), replaced.get(i), next);
    }
    if (container == Container.LEDGER) {
      changes.put(bookkeeping, Layout.feedKey(next), FeedLog.entryFor(operations));
    }
    changes.put(bookkeeping, Layout.versionKey(container), Layout.number(next));
    listCache.beginWrite(changedLists);
    try (WriteBatch batch = changes.toBatch()) {
      db.write(database.durability(container), batch);
    } finally {
      listCache.endWrite(changedLists);
    }
    return next;
  }

  private void stage(
      IntList changedLists, Operation operation, byte @Nullable [] replaced, long next) {
    if (replaced == null || operation.value == null) {
      changedLists.add(
          listCache.slotOf(operation.key, Layout.partitionPrefixLength(operation.key)));
    }
    List<byte[]> stood = replaced == null ? List.of() : Layout.placesIn(replaced);
    // An entry that stays is left alone: a delete would slow every later reader of its list.
    for (byte[] place : stood) {
      if (!holds(operation.places, place)) {
        changes.delete(lists, entryKey(operation, place, changedLists));
      }
    }
    if (operation.value == null) {
      changes.delete(documents, operation.key);
      return;
    }
    Layout.stamp(operation.value, next);
    changes.put(documents, operation.key, operation.value);
    for (byte[] place : operation.places) {
      if (!holds(stood, place)) {
        changes.put(lists, entryKey(operation, place, changedLists), NOTHING);
      }
    }
    if (operation.isTombstone) {
      changes.put(
          bookkeeping,
          Layout.tombstoneKey(clock.millis(), container, operation.key),
          Layout.number(next));
    }
  }

  private byte[] entryKey(Operation operation, byte[] place, IntList changedLists) {
    byte[] key = Layout.listKey(operation.key, place);
    changedLists.add(listCache.slotOf(key, Layout.listPrefixLength(operation.key, place)));
    return key;
  }

  private static boolean holds(List<byte[]> places, byte[] place) {
    for (byte[] each : places) {
      if (Arrays.equals(each, place)) {
        return true;
      }
    }
    return false;
  }

  private void announce(List<Operation> operations) {
    for (Operation operation : operations) {
      if (operation.document != null) {
        watchers.tell(operation.document);
      }
    }
    onCommit.run();
  }
}
