package kith.store.rocks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import kith.model.Slices;
import kith.store.Container;
import kith.store.Document;
import kith.store.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's change feed on disk: the keys that each commit wrote, and each consumer's place.
 * Entries that every consumer has passed are dropped.
 */
final class FeedLog {
  /** The documents that changed up to a version. */
  record Changes(List<Document> documents, long version) {}

  static final int BYTES_OF_A_USUAL_DOCUMENT = 512;

  private final Database database;
  private final Map<String, Long> checkpoints = new ConcurrentHashMap<>();
  private long trimmedTo;

  FeedLog(Database database) {
    this.database = database;
    database.walk(
        database.bookkeeping(),
        Layout.CHECKPOINTS,
        Layout.CHECKPOINTS,
        at -> {
          checkpoints.put(
              new String(at.key(), US_ASCII).substring(1), Layout.versionIn(at.value()));
          return true;
        });
  }

  /**
   * About how many bytes were written, and then the keys, each followed by a newline, which no key
   * holds.
   */
  static byte[] entryFor(List<Operation> operations) {
    ByteBuffer entry =
        ByteBuffer.allocate(
            Long.BYTES + operations.stream().mapToInt(each -> each.key.length + 1).sum());
    entry.putLong(operations.stream().mapToLong(Operation::bytes).sum());
    operations.forEach(operation -> entry.put(operation.key).put((byte) '\n'));
    return entry.array();
  }

  /**
   * The current state of about {@code most} documents that were written after a version, or of
   * fewer large ones.
   */
  Changes after(long version, List<Kind<?>> kinds, int most) {
    List<String> prefixes = kinds.stream().map(FeedLog::prefixOf).toList();
    Set<String> keys = new LinkedHashSet<>();
    AtomicLong reached = new AtomicLong(version);
    AtomicLong bytes = new AtomicLong();
    database.walk(
        database.bookkeeping(),
        Layout.FEED,
        Layout.feedKey(version + 1),
        at -> {
          byte[] entry = at.value();
          String written = new String(entry, Long.BYTES, entry.length - Long.BYTES, US_ASCII);
          // A consumer of other kinds passes over an import without splitting it into keys.
          if (prefixes.stream().anyMatch(written::contains)) {
            written.lines().forEach(keys::add);
          }
          reached.set(Layout.numberInKey(at.key()));
          return keys.size() < most
              && bytes.addAndGet(ByteBuffer.wrap(entry).getLong())
                  < (long) most * BYTES_OF_A_USUAL_DOCUMENT;
        });
    List<Document> documents = new ArrayList<>();
    for (Kind<?> kind : kinds) {
      String prefix = prefixOf(kind);
      List<byte[]> ofKind =
          keys.stream()
              .filter(key -> key.startsWith(prefix))
              .map(k -> k.getBytes(US_ASCII))
              .toList();
      for (List<byte[]> slice : Slices.of(ofKind, RocksStore.SCAN_PAGE)) {
        for (byte[] value : database.getAll(database.documents(Container.LEDGER), slice)) {
          if (value != null) {
            documents.add(Layout.documentIn(kind, value));
          }
        }
      }
    }
    return new Changes(documents, reached.get());
  }

  private static String prefixOf(Kind<?> kind) {
    return new String(Layout.kindPrefix(kind), US_ASCII);
  }

  /**
   * The consumer's checkpoint, or null for a new one. The log is then kept whole for it, until it
   * saves its first.
   */
  synchronized @Nullable Long enrol(String consumer) {
    Long saved = checkpoints.putIfAbsent(consumer, -1L);
    return saved == null || saved < 0 ? null : saved;
  }

  void saveCheckpoint(String consumer, long version) {
    database.call(
        db -> {
          db.put(database.bookkeeping(), Layout.checkpointKey(consumer), Layout.number(version));
          return true;
        });
    checkpoints.put(consumer, version);
  }

  /** Drops what every consumer has passed, and returns that version. */
  synchronized long trim(long head) {
    long passed = checkpoints.values().stream().reduce(head, Math::min);
    if (passed > trimmedTo) {
      database.call(
          db -> {
            db.deleteRange(database.bookkeeping(), Layout.feedKey(0), Layout.feedKey(passed + 1));
            return true;
          });
      trimmedTo = passed;
    }
    return passed;
  }
}
