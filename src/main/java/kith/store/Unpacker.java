package kith.store;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
  private final byte[] bytes;
  private int at;

  public Unpacker(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.at = offset;
  }

  public long number() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[at++];
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  public int smallNumber() {
    return Math.toIntExact(number());
  }

  public boolean flag() {
    return number() != 0;
  }

  public String text() {
    int length = smallNumber();
    at += length;
    return new String(bytes, at - length, length, UTF_8);
  }
}
