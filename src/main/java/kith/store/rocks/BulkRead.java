package kith.store.rocks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/**
 * Looks up many keys. A point lookup costs microseconds even when it finds nothing, but an import's
 * keys lie side by side or in empty stretches, where one iterator answers thousands of them for the
 * price of a few. So long lists are walked in order for as long as that pays.
 */
final class BulkRead {
  private static final int FEWEST_WORTH_WALKING = 256;

  /** A seek costs about as much as this many point lookups. */
  private static final int KEYS_A_SEEK = 4;

  private static final int FREE_SEEKS = 16;
  private static final int STEPS_BEFORE_SEEKING = 2;

  private BulkRead() {}

  static List<byte @Nullable []> of(RocksDB db, ColumnFamilyHandle family, List<byte[]> keys)
      throws RocksDBException {
    if (keys.size() < FEWEST_WORTH_WALKING) {
      return lookUp(db, family, keys);
    }
    // Unlike fastutil's sorts, Java's makes short work of runs that are in order already.
    int[] order =
        IntStream.range(0, keys.size())
            .boxed()
            .sorted((a, b) -> Arrays.compareUnsigned(keys.get(a), keys.get(b)))
            .mapToInt(place -> place)
            .toArray();
    List<byte @Nullable []> values = new ArrayList<>(Collections.nCopies(keys.size(), null));
    int walked = walk(db, family, keys, order, values);

    List<byte[]> rest = Arrays.stream(order, walked, order.length).mapToObj(keys::get).toList();
    Iterator<byte @Nullable []> found = lookUp(db, family, rest).iterator();
    for (int i = walked; i < order.length; i++) {
      values.set(order[i], found.next());
    }
    return values;
  }

  /** Returns how many keys it answered before seeking stopped paying. */
  private static int walk(
      RocksDB db,
      ColumnFamilyHandle family,
      List<byte[]> keys,
      int[] order,
      List<byte @Nullable []> values)
      throws RocksDBException {
    try (RocksIterator at = db.newIterator(family)) {
      at.seek(keys.get(order[0]));
      byte[] here = keyAt(at);
      int seeks = 0;
      for (int i = 0; i < order.length; i++) {
        byte[] key = keys.get(order[i]);
        for (int steps = 0; here != null && Arrays.compareUnsigned(here, key) < 0; steps++) {
          if (steps < STEPS_BEFORE_SEEKING) {
            at.next();
          } else if (seeks++ < FREE_SEEKS + i / KEYS_A_SEEK) {
            at.seek(key);
          } else {
            return i;
          }
          here = keyAt(at);
        }
        if (Arrays.equals(here, key)) {
          values.set(order[i], at.value());
        }
      }
      return order.length;
    }
  }

  private static byte @Nullable [] keyAt(RocksIterator at) throws RocksDBException {
    if (at.isValid()) {
      return at.key();
    }
    at.status();
    return null;
  }

  private static List<byte @Nullable []> lookUp(
      RocksDB db, ColumnFamilyHandle family, List<byte[]> keys) throws RocksDBException {
    if (keys.size() == 1) {
      return Collections.singletonList(db.get(family, keys.get(0)));
    }
    return keys.isEmpty()
        ? List.of()
        : db.multiGetAsList(Collections.nCopies(keys.size(), family), keys);
  }
}
