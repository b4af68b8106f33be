package kith.store.rocks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import kith.store.Container;
import kith.store.Document;
import kith.store.DocumentJson;
import kith.store.Key;
import kith.store.Kind;
import kith.store.Listing;
import kith.store.Packer;
import kith.store.Packing;
import kith.store.Unpacker;
import org.jspecify.annotations.Nullable;

/**
 * The bytes on disk. Stored data depends on every line here. Text is ASCII, and ␀ a zero byte.
 *
 * <pre>
 * documents    tag ␀ partition ␀ name                    → version, places, and JSON or ␀ packed fields
 * lists        tag ␀ list ␀ partition ␀ rank name        → nothing
 * bookkeeping  'v' container                             → the container's latest version
 *              'f' version                               → its size, and the ledger keys that it wrote
 *              'c' consumer                              → the last version that it handled
 *              't' time container document key           → the tombstone's version
 *              's' time, 8 random bytes                  → nothing: asks for a shredding by then
 * </pre>
 *
 * A version numbers one write to RocksDB, and serves as the etag. A place is {@code list ␀ rank},
 * kept with the document so that a later write can remove it from its lists. Numbers take eight
 * bytes, high first; ranks are flipped so that the highest sorts first.
 */
final class Layout {
  static final byte[] FEED = {'f'};
  static final byte[] CHECKPOINTS = {'c'};
  static final byte[] TOMBSTONES = {'t'};

  static final byte[] SHREDS = {'s'};

  /** No JSON starts with it. */
  private static final byte PACKED = 0;

  /** Enough for a usual pair. */
  private static final int FIRST_ROOM = 96;

  private Layout() {}

  static byte[] kindPrefix(Kind<?> kind) {
    return ascii(kind.tag() + '\0');
  }

  static byte[] documentKey(Key<?> key) {
    String tag = key.kind().tag();
    int name = tag.length() + key.partition().length() + 2;
    byte[] bytes = new byte[name + key.name().length()];
    copy(tag, bytes, 0);
    copy(key.partition(), bytes, tag.length() + 1);
    copy(key.name(), bytes, name);
    return bytes;
  }

  @SuppressWarnings("deprecation") // It keeps each character's low byte, and keys are ASCII.
  private static void copy(String text, byte[] into, int offset) {
    text.getBytes(0, text.length(), into, offset);
  }

  static byte[] listPrefix(Listing<?> listing, String partition) {
    return ascii(listing.kind().tag() + '\0' + listing.name() + '\0' + partition + '\0');
  }

  /** For a list in all partitions. */
  static byte[] listPrefix(Listing<?> listing) {
    return ascii(listing.kind().tag() + '\0' + listing.name() + '\0');
  }

  static String partitionIn(byte[] listKey, byte[] listPrefix) {
    String rest =
        new String(listKey, listPrefix.length, listKey.length - listPrefix.length, US_ASCII);
    return rest.substring(0, rest.indexOf(0));
  }

  static byte[] place(String list, long rank) {
    byte[] place = new byte[list.length() + 1 + Long.BYTES];
    copy(list, place, 0);
    ByteBuffer.wrap(place).putLong(list.length() + 1, rank ^ Long.MAX_VALUE);
    return place;
  }

  /** The list's name comes first, so that the few entries of a rare list share a few blocks. */
  static byte[] listKey(byte[] documentKey, byte[] place) {
    int name = afterLastZero(documentKey, documentKey.length);
    int partition = afterLastZero(documentKey, name - 1);
    int rank = place.length - Long.BYTES;
    return ByteBuffer.allocate(documentKey.length + place.length)
        .put(documentKey, 0, partition)
        .put(place, 0, rank)
        .put(documentKey, partition, name - partition)
        .put(place, rank, Long.BYTES)
        .put(documentKey, name, documentKey.length - name)
        .array();
  }

  /** The length of the kind and the partition in a document's key. */
  static int partitionPrefixLength(byte[] documentKey) {
    return afterLastZero(documentKey, documentKey.length);
  }

  /** The length of the list's prefix in a key of one of its entries. */
  static int listPrefixLength(byte[] documentKey, byte[] place) {
    return partitionPrefixLength(documentKey) + place.length - Long.BYTES;
  }

  static Listing.Position positionIn(byte[] listKey, byte[] listPrefix) {
    int name = listPrefix.length + Long.BYTES;
    return new Listing.Position(
        ByteBuffer.wrap(listKey).getLong(listPrefix.length) ^ Long.MAX_VALUE,
        new String(listKey, name, listKey.length - name, US_ASCII));
  }

  /** A document's place among those of its kind and partition, which go by name alone. */
  static Listing.Position unranked(byte[] documentKey, byte[] partitionPrefix) {
    int name = partitionPrefix.length;
    return new Listing.Position(
        0, new String(documentKey, name, documentKey.length - name, US_ASCII));
  }

  static String partitionIn(byte[] documentKey) {
    String key = new String(documentKey, US_ASCII);
    return key.substring(key.indexOf(0) + 1, key.lastIndexOf(0));
  }

  private static int afterLastZero(byte[] documentKey, int before) {
    int offset = before;
    while (documentKey[offset - 1] != 0) {
      offset--;
    }
    return offset;
  }

  /** A document's value, with room for the version that {@link #stamp} fills in. */
  static <T extends Document> byte[] value(List<byte[]> places, Kind<T> kind, Document document) {
    var value = new Packer(FIRST_ROOM).raw(new byte[Long.BYTES]).number(places.size());
    places.forEach(value::piece);
    Packing<T> packing = kind.packing();
    if (packing == null) {
      value.raw(DocumentJson.write(document));
    } else {
      packing.pack(kind.type().cast(document), value.number(PACKED));
    }
    return value.toArray();
  }

  static void stamp(byte[] value, long version) {
    ByteBuffer.wrap(value).putLong(version);
  }

  static List<byte[]> placesIn(byte[] value) {
    List<byte[]> places = new ArrayList<>();
    for (int at = Long.BYTES + 1; places.size() < value[Long.BYTES]; at += 1 + value[at]) {
      places.add(Arrays.copyOfRange(value, at + 1, at + 1 + value[at]));
    }
    return places;
  }

  static <T extends Document> T documentIn(Kind<T> kind, byte[] value) {
    int body = Long.BYTES + 1;
    for (int places = value[Long.BYTES]; places > 0; places--) {
      body += 1 + value[body];
    }
    return value[body] == PACKED
        ? requireNonNull(kind.packing()).unpack(new Unpacker(value, body + 1))
        : DocumentJson.read(kind, value, body);
  }

  static byte[] versionKey(Container container) {
    return new byte[] {'v', code(container)};
  }

  static byte[] feedKey(long version) {
    return ByteBuffer.allocate(1 + Long.BYTES).put(FEED).putLong(version).array();
  }

  static byte[] checkpointKey(String consumer) {
    return ascii("c" + consumer);
  }

  static byte[] tombstoneKey(long millis, Container container, byte[] documentKey) {
    return ByteBuffer.allocate(2 + Long.BYTES + documentKey.length)
        .put(TOMBSTONES)
        .putLong(millis)
        .put(code(container))
        .put(documentKey)
        .array();
  }

  static byte[] shredKey(long millis) {
    return ByteBuffer.allocate(1 + 2 * Long.BYTES)
        .put(SHREDS)
        .putLong(millis)
        .putLong(ThreadLocalRandom.current().nextLong())
        .array();
  }

  static Container containerOfTombstone(byte[] tombstoneKey) {
    boolean ledger = tombstoneKey[1 + Long.BYTES] == code(Container.LEDGER);
    return ledger ? Container.LEDGER : Container.DERIVED;
  }

  static byte[] documentKeyOfTombstone(byte[] tombstoneKey) {
    return Arrays.copyOfRange(tombstoneKey, 2 + Long.BYTES, tombstoneKey.length);
  }

  /** The version in a feed key, or the time in a tombstone's or a shredding's. */
  static long numberInKey(byte[] key) {
    return ByteBuffer.wrap(key).getLong(1);
  }

  /** The version that starts a value; zero where there is no value. */
  static long versionIn(byte @Nullable [] value) {
    return value == null ? 0 : ByteBuffer.wrap(value).getLong();
  }

  static byte[] number(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
  }

  /** The first key that no longer begins with the prefix. */
  static byte[] endOf(byte[] prefix) {
    byte[] end = prefix.clone();
    end[end.length - 1]++;
    return end;
  }

  /** The first key after this one. */
  static byte[] after(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  private static byte code(Container container) {
    return (byte) (container == Container.LEDGER ? 'l' : 'd');
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
