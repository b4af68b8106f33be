package kith.recommend;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import kith.model.Json;
import kith.store.DocumentStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The models that this instance serves with. A request takes one once, so it never sees a change.
 */
public final class Models {
  private static final Logger LOG = LoggerFactory.getLogger(Models.class);

  /** A stored model's version, and the model itself unless it could not be loaded. */
  private record InUse<M>(int version, @Nullable M model) {}

  private volatile InUse<Scorer> people = new InUse<>(0, null);
  private volatile InUse<Affinities> categories = new InUse<>(0, null);

  public Models(DocumentStore store) {
    store.watch(StoredModel.KIND, this::take);
    store
        .existing(
            List.of(
                StoredModel.keyOf(StoredModel.PEOPLE), StoredModel.keyOf(StoredModel.CATEGORIES)))
        .forEach(this::take);
  }

  public @Nullable Scorer people() {
    return people.model();
  }

  public @Nullable Affinities categories() {
    return categories.model();
  }

  /** Of the models in use, by name. */
  public Map<String, Integer> versions() {
    Map<String, Integer> versions = new TreeMap<>();
    Map.of(StoredModel.PEOPLE, people, StoredModel.CATEGORIES, categories)
        .forEach(
            (name, inUse) -> {
              if (inUse.model() != null) {
                versions.put(name, inUse.version());
              }
            });
    return versions;
  }

  private synchronized void take(StoredModel stored) {
    if (stored.name().equals(StoredModel.PEOPLE)) {
      people = newer(people, stored, Forest.class, Scorer::new);
    } else {
      categories = newer(categories, stored, Affinities.class, Function.identity());
    }
  }

  private static <S, M> InUse<M> newer(
      InUse<M> current, StoredModel stored, Class<S> type, Function<S, M> prepare) {
    if (stored.version() <= current.version()) {
      return current;
    }
    try {
      S read = Json.MAPPER.readValue(stored.json(), type);
      return new InUse<>(stored.version(), read == null ? null : prepare.apply(read));
    } catch (JsonProcessingException e) {
      LOG.warn(
          "The stored model of {} cannot be loaded, so the fixed weights are in use; run kith train",
          stored.name());
      return new InUse<>(stored.version(), null);
    }
  }
}
