package kith.store.rocks;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import kith.store.Packer;
import org.rocksdb.WriteBatch;

/**
 * Puts and deletes for one write to RocksDB, encoded as its log holds them. Adding them to a {@code
 * WriteBatch} one by one would take a native call each, and that is a tenth of an import's time.
 *
 * <p>The format is that of RocksDB's {@code db/write_batch.cc}, which every later version must
 * read.
 */
final class RawBatch {
  private static final int SEQUENCE_BYTES = 8;
  private static final byte[] BLANK_HEADER = new byte[SEQUENCE_BYTES + Integer.BYTES];
  private static final byte DELETE = 4;
  private static final byte PUT = 5;

  /** Kept from one write to the next, since fresh memory costs more than filling it does. */
  private static final int MOST_KEPT_BYTES = 8 << 20;

  private Packer bytes = new Packer(0).raw(BLANK_HEADER);
  private int count;

  void clear() {
    if (bytes.size() > MOST_KEPT_BYTES) {
      bytes = new Packer(0);
    }
    bytes.clear();
    bytes.raw(BLANK_HEADER);
    count = 0;
  }

  void put(int family, byte[] key, byte[] value) {
    bytes.number(PUT).number(family).piece(key).piece(value);
    count++;
  }

  void delete(int family, byte[] key) {
    bytes.number(DELETE).number(family).piece(key);
    count++;
  }

  /** The caller closes it. */
  WriteBatch toBatch() {
    byte[] batch = bytes.toArray();
    ByteBuffer.wrap(batch).order(ByteOrder.LITTLE_ENDIAN).putInt(SEQUENCE_BYTES, count);
    return new WriteBatch(batch);
  }
}
