package kith.store;

import org.jspecify.annotations.Nullable;

/**
 * A type of document, and where it is kept. A new kind, or a new field whose absence means zero,
 * false or null, needs no migration, unless the kind is packed.
 *
 * @param tag starts the id of each document of this kind, so it never changes
 * @param packing null for a kind that every store keeps as JSON
 */
public record Kind<T extends Document>(
    Container container, String tag, Class<T> type, @Nullable Packing<T> packing) {
  public Kind(Container container, String tag, Class<T> type) {
    this(container, tag, type, null);
  }

  public Key<T> key(String partition, String name) {
    return new Key<>(this, partition, name);
  }

  /** The key of a kind that has one document in a partition. */
  public Key<T> key(String partition) {
    return key(partition, "");
  }

  /** A document's own key, with its type. */
  public Key<T> keyOf(T document) {
    Key<?> key = document.key();
    return key(key.partition(), key.name());
  }
}
