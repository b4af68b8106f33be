package kith.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/**
 * Lays values end to end, for an {@link Unpacker} to read in the same order. A number takes seven
 * bits a byte, lowest first, as in RocksDB's and Protocol Buffers' formats.
 */
public final class Packer {
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes;
  private int size;

  /** It grows past {@code room} bytes if it must. */
  public Packer(int room) {
    bytes = new byte[room];
  }

  /** A negative one takes ten bytes. */
  public Packer number(long number) {
    bytes = ByteArrays.grow(bytes, size + LONGEST_NUMBER);
    long rest = number;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  public Packer flag(boolean flag) {
    return number(flag ? 1 : 0);
  }

  public Packer text(String text) {
    return piece(text.getBytes(UTF_8));
  }

  /** Its length, and then its bytes. */
  public Packer piece(byte[] piece) {
    return number(piece.length).raw(piece);
  }

  public Packer raw(byte[] piece) {
    bytes = ByteArrays.grow(bytes, size + piece.length);
    System.arraycopy(piece, 0, bytes, size, piece.length);
    size += piece.length;
    return this;
  }

  public int size() {
    return size;
  }

  /** Empties it, and keeps its room. */
  public void clear() {
    size = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }
}
