package kith.store.rocks;

import java.util.ArrayList;
import java.util.List;
import kith.store.Document;
import kith.store.Key;
import kith.store.Write;
import org.jspecify.annotations.Nullable;

/** A write in its stored form, encoded by its caller so that the committer has little to do. */
final class Operation {
  private static final long ABSENT = 0;
  private static final long ANY = -1;

  final byte[] key;
  final @Nullable Document document;

  /** Null deletes. */
  final byte @Nullable [] value;

  final List<byte[]> places;
  final boolean isTombstone;
  private final long expectedVersion;

  private Operation(
      byte[] key,
      @Nullable Document document,
      byte @Nullable [] value,
      List<byte[]> places,
      long expectedVersion) {
    this.key = key;
    this.document = document;
    this.value = value;
    this.places = places;
    this.expectedVersion = expectedVersion;
    isTombstone = document != null && document.tombstone();
  }

  /** Also tells the filters of the lists that the document will stand in. */
  static Operation of(Write write, ListFilters filters) {
    if (write instanceof Write.Create create) {
      return put(write.key(), create.document(), ABSENT, filters);
    } else if (write instanceof Write.Replace replace) {
      return put(write.key(), replace.document(), Long.parseLong(replace.etag()), filters);
    } else if (write instanceof Write.Upsert upsert) {
      return put(write.key(), upsert.document(), ANY, filters);
    }
    return delete(Layout.documentKey(write.key()), Long.parseLong(((Write.Delete) write).etag()));
  }

  private static Operation put(Key<?> key, Document document, long version, ListFilters filters) {
    List<byte[]> places = new ArrayList<>(1);
    document
        .listings()
        .forEach(
            (list, rank) -> {
              places.add(Layout.place(list, rank));
              filters.add(key, list);
            });
    byte[] value = Layout.value(places, key.kind(), document);
    return new Operation(Layout.documentKey(key), document, value, places, version);
  }

  static Operation delete(byte[] key, long version) {
    return new Operation(key, null, null, List.of(), version);
  }

  boolean allows(byte @Nullable [] current) {
    return expectedVersion == ANY || expectedVersion == Layout.versionIn(current);
  }

  /** About what it adds to a write: the document, its lists' entries, and its line in the feed. */
  int bytes() {
    return (2 + places.size()) * (key.length + 16) + (value == null ? 0 : value.length);
  }
}
