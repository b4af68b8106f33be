package kith.store.rocks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kith.model.KithException;
import kith.store.Container;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteOptions;
import org.slf4j.LoggerFactory;

/**
 * The open RocksDB database and its tuning. Every use goes through {@link #call}, because a native
 * handle that is used after its closing crashes the process.
 */
final class Database implements AutoCloseable {
  private static final long MEGABYTE = 1 << 20;
  private static final List<String> FAMILIES =
      List.of("default", "ledger", "ledger-lists", "derived", "derived-lists");

  static {
    RocksDB.loadLibrary();
  }

  /** Work on the open database. */
  interface Call<R extends @Nullable Object> {
    R on(RocksDB db) throws RocksDBException;
  }

  /** Takes one entry of a walk, and says whether to go on. */
  interface Visitor {
    boolean visit(RocksIterator at) throws RocksDBException;
  }

  private final LRUCache cache = new LRUCache(512 * MEGABYTE);
  private final BloomFilter filter = new BloomFilter(10);
  private final ColumnFamilyOptions lookedUp =
      familyOptions(new BlockBasedTableConfig().setFilterPolicy(filter))
          // Most reads before a write find nothing; filters answer those without a search.
          .setMemtablePrefixBloomSizeRatio(0.05)
          .setMemtableWholeKeyFiltering(true);
  private final ColumnFamilyOptions walked = familyOptions(new BlockBasedTableConfig());
  private final DBOptions options =
      new DBOptions()
          .setCreateIfMissing(true)
          .setCreateMissingColumnFamilies(true)
          .setMaxTotalWalSize(512 * MEGABYTE)
          .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
          .setKeepLogFileNum(2);
  private final WriteOptions synced = new WriteOptions().setSync(true);
  private final WriteOptions unsynced = new WriteOptions();
  private final CompactRangeOptions everything =
      new CompactRangeOptions()
          .setExclusiveManualCompaction(false)
          .setBottommostLevelCompaction(
              CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
  private final List<ColumnFamilyHandle> families = new ArrayList<>();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final RocksDB db;
  private boolean closed;

  Database(Path folder) {
    List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
    for (String name : FAMILIES) {
      boolean documents = name.equals("ledger") || name.equals("derived");
      descriptors.add(
          new ColumnFamilyDescriptor(name.getBytes(US_ASCII), documents ? lookedUp : walked));
    }
    try {
      db = RocksDB.open(options, folder.toString(), descriptors, families);
    } catch (RocksDBException e) {
      closeOptions();
      throw KithException.unavailable("cannot open the store in " + folder + ": " + e.getMessage());
    }
  }

  private ColumnFamilyOptions familyOptions(BlockBasedTableConfig table) {
    // Bulk writes come nearly in order for each kind of document, whose tag starts its keys.
    var hints = new Properties();
    hints.setProperty("memtable_insert_with_hint_prefix_extractor", "rocksdb.CappedPrefix.4");
    return requireNonNull(ColumnFamilyOptions.getColumnFamilyOptionsFromProps(hints))
        .setTableFormatConfig(table.setBlockCache(cache))
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        .setMaxWriteBufferNumber(4)
        // Above the files that a bulk write leaves, or apps' writes would be held up after it.
        .setLevel0SlowdownWritesTrigger(60)
        .setLevel0StopWritesTrigger(80);
  }

  /** The feed, its checkpoints and the tombstones' times. */
  ColumnFamilyHandle bookkeeping() {
    return families.get(0);
  }

  ColumnFamilyHandle documents(Container container) {
    return families.get(container == Container.LEDGER ? 1 : 3);
  }

  ColumnFamilyHandle lists(Container container) {
    return families.get(container == Container.LEDGER ? 2 : 4);
  }

  WriteOptions durability(Container container) {
    return container == Container.LEDGER ? synced : unsynced;
  }

  <R extends @Nullable Object> R call(Call<R> call) {
    lock.readLock().lock();
    try {
      if (closed) {
        throw KithException.unavailable("the store is closed");
      }
      return call.on(db);
    } catch (RocksDBException e) {
      // RocksDB takes writes again by itself, once there is room. Its message holds a path.
      boolean full = e.getStatus() != null && e.getStatus().getSubCode() == Status.SubCode.NoSpace;
      throw KithException.unavailable(
          full ? "the disk is full" : "the store failed: " + e.getMessage());
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Visits the entries from {@code start} on, as long as their keys begin with {@code prefix}. */
  void walk(ColumnFamilyHandle family, byte[] prefix, byte[] start, Visitor visitor) {
    call(
        db -> {
          try (Slice end = new Slice(Layout.endOf(prefix));
              ReadOptions bounded = new ReadOptions().setIterateUpperBound(end);
              RocksIterator at = db.newIterator(family, bounded)) {
            at.seek(start);
            while (at.isValid() && visitor.visit(at)) {
              at.next();
            }
            at.status();
            return true;
          }
        });
  }

  List<byte @Nullable []> getAll(ColumnFamilyHandle family, List<byte[]> keys) {
    return call(db -> BulkRead.of(db, family, keys));
  }

  /**
   * Empties the log, and rewrites every file. Reads and writes go on. False if it was cancelled.
   */
  boolean compact() {
    return call(
        db -> {
          try (FlushOptions flush = new FlushOptions()) {
            db.flush(flush, families);
            for (ColumnFamilyHandle family : families) {
              db.compactRange(family, null, null, everything);
            }
            return true;
          } catch (RocksDBException e) {
            if (everything.canceled()) {
              return false;
            }
            throw e;
          }
        });
  }

  /**
   * Holds back the ledger's compaction meanwhile, which would rewrite the same rows several times.
   * One caller at a time.
   */
  void withoutCompaction(Runnable work) {
    List<ColumnFamilyHandle> ledger = List.of(documents(Container.LEDGER), lists(Container.LEDGER));
    ledger.forEach(family -> setCompacting(family, false));
    try {
      work.run();
    } finally {
      ledger.forEach(family -> setCompacting(family, true));
    }
  }

  /**
   * RocksDB takes the change, and then notes it in a file. If that fails, the writes will say why.
   */
  private void setCompacting(ColumnFamilyHandle family, boolean on) {
    var change = MutableColumnFamilyOptions.builder().setDisableAutoCompactions(!on).build();
    try {
      call(
          db -> {
            db.setOptions(family, change);
            return true;
          });
    } catch (KithException e) {
      LoggerFactory.getLogger(Database.class).warn("Changing the store's compaction failed", e);
    }
  }

  /** For good, ahead of closing. */
  void cancelCompaction() {
    if (everything.isOwningHandle()) {
      everything.setCanceled(true);
    }
  }

  /** RocksDB's own count of the times that it synced its log to disk. */
  long syncs() {
    return call(db -> Long.parseLong(db.getMapProperty("rocksdb.dbstats").get("db.wal_syncs")));
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try (FlushOptions flush = new FlushOptions().setAllowWriteStall(true)) {
      if (!closed) {
        closed = true;
        // Spares the next start from replaying the log.
        db.flush(flush, families);
      }
    } catch (RocksDBException e) {
      LoggerFactory.getLogger(Database.class).warn("The next start will replay the log", e);
    } finally {
      families.forEach(ColumnFamilyHandle::close);
      db.close();
      closeOptions();
      lock.writeLock().unlock();
    }
  }

  private void closeOptions() {
    List.of(options, everything, synced, unsynced, lookedUp, walked, filter, cache)
        .forEach(o -> o.close());
  }
}
