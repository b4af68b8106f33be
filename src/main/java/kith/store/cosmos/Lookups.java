package kith.store.cosmos;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.models.CosmosItemIdentity;
import com.azure.cosmos.models.CosmosItemResponse;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kith.model.Costs.Meter;
import kith.model.Slices;
import kith.model.Workers;
import kith.store.Document;
import kith.store.Key;
import kith.store.Stored;
import org.jspecify.annotations.Nullable;

/** Reads one container's items by key. */
final class Lookups {
  /** The SDK spells out each key in a query, whose text has a limit. */
  private static final int KEYS_A_TRIP = 500;

  private static final int TRIPS_AT_ONCE = 4;

  private final CosmosAsyncContainer container;
  private final Calls calls;

  Lookups(CosmosAsyncContainer container, Calls calls) {
    this.container = container;
    this.calls = calls;
  }

  <T extends Document> @Nullable Stored<T> read(Meter meter, Key<T> key) {
    JsonNode item = items(meter, List.of(key)).get(Items.address(key));
    return item == null ? null : Items.stored(key.kind(), item);
  }

  /** Those that exist, by {@linkplain Items#address address}. */
  Map<String, JsonNode> items(Meter meter, Collection<? extends Key<?>> keys) {
    Map<String, JsonNode> found = new ConcurrentHashMap<>();
    List<CosmosItemIdentity> identities =
        keys.stream()
            .distinct()
            .map(key -> new CosmosItemIdentity(new PartitionKey(key.partition()), Items.id(key)))
            .toList();
    Workers.forEach(
        Slices.of(identities, KEYS_A_TRIP),
        TRIPS_AT_ONCE,
        slice ->
            calls
                .retrying(() -> slice.size() == 1 ? one(meter, slice.get(0)) : many(meter, slice))
                .forEach(item -> found.put(Items.address(item), item)));
    meter.documents(found.size());
    return found;
  }

  private List<JsonNode> one(Meter meter, CosmosItemIdentity identity) {
    try {
      var request =
          container.readItem(identity.getId(), identity.getPartitionKey(), JsonNode.class);
      return List.of(Calls.await(meter, request, CosmosItemResponse::getRequestCharge).getItem());
    } catch (Fault fault) {
      if (fault.isAbsence()) {
        return List.of();
      }
      throw fault;
    }
  }

  private List<JsonNode> many(Meter meter, List<CosmosItemIdentity> identities) {
    var request = container.readMany(identities, JsonNode.class);
    return Calls.await(meter, request, FeedResponse::getRequestCharge).getResults();
  }
}
