package kith.store.cosmos;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.models.CosmosBatch;
import com.azure.cosmos.models.CosmosBatchItemRequestOptions;
import com.azure.cosmos.models.CosmosBatchResponse;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kith.model.Costs.Meter;
import kith.store.Batch;
import kith.store.Document;
import kith.store.Write;

/**
 * One batch on its way to the service.
 *
 * <p>An attempt that fails without a verdict may have been applied, and then the next fails its own
 * conditions. The stamp tells that from a rival's write. If rivals have since replaced every
 * document, the batch counts as lost: its caller reads again, and finds its work done.
 *
 * <p>The repeat comes before the read because its reply brings the session up to date, so that no
 * lagging replica can answer the read.
 */
final class Commit {
  private final CosmosAsyncContainer container;
  private final Lookups lookups;
  private final Meter meter;
  private final Batch batch;
  private final String stamp = UUID.randomUUID().toString();
  private boolean inDoubt;

  Commit(CosmosAsyncContainer container, Lookups lookups, Meter meter, Batch batch) {
    this.container = container;
    this.lookups = lookups;
    this.meter = meter;
    this.batch = batch;
  }

  String stamp() {
    return stamp;
  }

  List<Document> documents() {
    List<Document> documents = new ArrayList<>();
    for (Write write : batch.writes()) {
      if (write instanceof Write.Create create) {
        documents.add(create.document());
      } else if (write instanceof Write.Replace replace) {
        documents.add(replace.document());
      } else if (write instanceof Write.Upsert upsert) {
        documents.add(upsert.document());
      }
    }
    return documents;
  }

  /** Whether the batch is applied. After a {@link Fault}, this may be called again. */
  boolean attempt() {
    try {
      return send() || (inDoubt && wasApplied());
    } catch (Fault fault) {
      inDoubt |= !fault.isThrottling();
      throw fault;
    }
  }

  private boolean send() {
    CosmosBatchResponse reply =
        Calls.await(
            meter, container.executeCosmosBatch(request()), CosmosBatchResponse::getRequestCharge);
    if (reply.isSuccessStatusCode()) {
      meter.documents(batch.writes().size());
      return true;
    }
    return switch (reply.getStatusCode()) {
      case 404, 409, 412 -> false;
      default ->
          throw new Fault(
              reply.getStatusCode(),
              reply.getSubStatusCode(),
              reply.getRetryAfterDuration(),
              0,
              "in a batch");
    };
  }

  private CosmosBatch request() {
    CosmosBatch request = CosmosBatch.createCosmosBatch(new PartitionKey(batch.partition()));
    for (Write write : batch.writes()) {
      if (write instanceof Write.Create create) {
        request.createItemOperation(Items.of(create.document(), stamp));
      } else if (write instanceof Write.Replace replace) {
        request.replaceItemOperation(
            Items.id(write.key()), Items.of(replace.document(), stamp), ifMatch(replace.etag()));
      } else if (write instanceof Write.Upsert upsert) {
        request.upsertItemOperation(Items.of(upsert.document(), stamp));
      } else if (write instanceof Write.Delete delete) {
        request.deleteItemOperation(Items.id(write.key()), ifMatch(delete.etag()));
      }
    }
    return request;
  }

  private static CosmosBatchItemRequestOptions ifMatch(String etag) {
    return new CosmosBatchItemRequestOptions().setIfMatchETag(etag);
  }

  private boolean wasApplied() {
    Map<String, JsonNode> found =
        lookups.items(meter, batch.writes().stream().map(Write::key).toList());
    // A delete leaves no stamp, but whoever made it, the outcome is the same.
    return documents().isEmpty()
        ? found.isEmpty()
        : found.values().stream().anyMatch(item -> Items.stamp(item).equals(stamp));
  }
}
