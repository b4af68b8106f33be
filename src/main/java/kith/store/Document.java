package kith.store;

import java.util.Map;

/** A record that the store keeps, as JSON or by its kind's {@link Packing}. */
public interface Document {
  Key<?> key();

  /**
   * The lists of its partition that this document stands in, each with its rank there. A rank lies
   * within ±2<sup>53</sup>.
   */
  default Map<String, Long> listings() {
    return Map.of();
  }

  /**
   * Whether this only records a removal. The feed shows no deletes, so a removal is written as a
   * tombstone, which the store drops once {@link DocumentStore#TOMBSTONE_LIFE} has passed.
   */
  default boolean tombstone() {
    return false;
  }
}
