package kith.store.cosmos;

import static java.util.stream.Collectors.joining;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import kith.model.Costs.Meter;
import kith.store.Kind;
import kith.store.Listing;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Every query that Kith runs on a container. Only {@link #scan} leaves one partition.
 *
 * <p>The SDK asks for a plan before each query with {@code TOP} or {@code ORDER BY}, and keeps the
 * plans of others. So a read with no limit takes the items as they come, and sorts them here. One
 * with a limit says {@code TOP}, which leaves the SDK nothing to read ahead.
 */
final class Queries {
  private static final int PAGE = 1000;

  /** A row of places takes under 200 bytes, and a reply may have 4 MB. */
  private static final int PAGE_OF_PLACES = 10_000;

  /** The items of a partition that pass a filter, and whose sort field is above {@code @after}. */
  private record Selection(
      String partition,
      String field,
      Function<JsonNode, JsonNode> valueOfField,
      String filter,
      Map<String, String> parameters) {
    String where() {
      return " FROM c WHERE " + field + " > @after" + filter;
    }

    String sortKey(JsonNode item) {
      return valueOfField.apply(item).asText();
    }

    SqlQuerySpec query(String text, String after) {
      List<SqlParameter> all = new ArrayList<>(List.of(new SqlParameter("@after", after)));
      parameters.forEach((name, value) -> all.add(new SqlParameter(name, value)));
      return new SqlQuerySpec(text, all);
    }
  }

  private final CosmosAsyncContainer container;
  private final Calls calls;

  Queries(CosmosAsyncContainer container, Calls calls) {
    this.container = container;
    this.calls = calls;
  }

  List<JsonNode> page(
      Meter meter,
      Listing<?> listing,
      String partition,
      Listing.@Nullable Position after,
      int limit) {
    return sorted(
        meter, listed(listing, partition), after == null ? "" : Items.place(after), limit);
  }

  /** One query, with a column for each list. */
  List<List<Listing.Position>> positions(Meter meter, List<Listing<?>> listings, String partition) {
    List<String> fields =
        listings.stream().map(listing -> listed(listing, partition).field()).toList();
    String columns =
        IntStream.range(0, fields.size())
            .mapToObj(i -> fields.get(i) + " AS p" + i)
            .collect(joining(", "));
    String filter = fields.stream().map(field -> field + " > @after").collect(joining(" OR "));
    var query =
        new SqlQuerySpec(
            "SELECT " + columns + " FROM c WHERE " + filter, new SqlParameter("@after", ""));
    List<JsonNode> rows = new ArrayList<>();
    drain(meter, query, partition, PAGE_OF_PLACES, rows::addAll);
    return IntStream.range(0, fields.size()).mapToObj(i -> places(rows, "p" + i)).toList();
  }

  private static List<Listing.Position> places(List<JsonNode> rows, String column) {
    return rows.stream()
        .filter(row -> row.has(column))
        .map(row -> row.path(column).asText())
        .sorted()
        .map(Items::position)
        .toList();
  }

  List<JsonNode> range(
      Meter meter,
      Kind<?> kind,
      String partition,
      String namePrefix,
      @Nullable String after,
      int limit) {
    var named =
        new Selection(
            partition,
            "c.id",
            item -> item.path("id"),
            " AND STARTSWITH(c.id, @prefix) AND c.kind = @kind",
            Map.of("@prefix", kind.tag() + "-" + namePrefix, "@kind", kind.tag()));
    return sorted(meter, named, after == null ? "" : Items.id(kind.key(partition, after)), limit);
  }

  void scan(Meter meter, Kind<?> kind, Consumer<List<JsonNode>> pages) {
    var query =
        new SqlQuerySpec(
            "SELECT * FROM c WHERE c.kind = @kind", new SqlParameter("@kind", kind.tag()));
    drain(meter, query, null, PAGE, pages);
  }

  private static Selection listed(Listing<?> listing, String partition) {
    String name = Items.listName(listing.kind(), listing.name());
    return new Selection(
        partition,
        "c.lists[\"" + name + "\"]",
        item -> item.path("lists").path(name),
        "",
        Map.of());
  }

  private List<JsonNode> sorted(Meter meter, Selection selection, String after, int limit) {
    List<JsonNode> items = new ArrayList<>();
    if (limit == Integer.MAX_VALUE) {
      drain(
          meter,
          selection.query("SELECT *" + selection.where(), after),
          selection.partition(),
          PAGE,
          items::addAll);
      items.sort(Comparator.comparing(selection::sortKey));
      return items;
    }
    while (items.size() < limit) {
      int wanted = Math.min(PAGE, limit - items.size());
      String from = items.isEmpty() ? after : selection.sortKey(items.get(items.size() - 1));
      List<JsonNode> next = top(meter, selection, from, wanted);
      meter.documents(next.size());
      items.addAll(next);
      if (next.size() < wanted) {
        break;
      }
    }
    return items;
  }

  private List<JsonNode> top(Meter meter, Selection selection, String after, int count) {
    String text =
        "SELECT TOP " + count + " *" + selection.where() + " ORDER BY " + selection.field();
    List<FeedResponse<JsonNode>> pages =
        calls.retrying(
            () -> {
              meter.documentTrip(0); // The plan.
              return Calls.await(
                  meter,
                  request(selection.query(text, after), selection.partition(), null, PAGE)
                      .collectList(),
                  all -> all.stream().mapToDouble(FeedResponse::getRequestCharge).sum());
            });
    return pages.stream().flatMap(page -> page.getResults().stream()).toList();
  }

  private void drain(
      Meter meter,
      SqlQuerySpec query,
      @Nullable String partition,
      int pageSize,
      Consumer<List<JsonNode>> pages) {
    String token = null;
    do {
      String from = token;
      for (FeedResponse<JsonNode> page :
          calls.pages(meter, () -> request(query, partition, from, pageSize))) {
        if (!page.getResults().isEmpty()) {
          pages.accept(page.getResults());
        }
        token = page.getContinuationToken();
      }
    } while (token != null);
  }

  private Flux<FeedResponse<JsonNode>> request(
      SqlQuerySpec query, @Nullable String partition, @Nullable String token, int pageSize) {
    var options =
        new CosmosQueryRequestOptions()
            .setQueryMetricsEnabled(false)
            .setMaxDegreeOfParallelism(1)
            .setMaxBufferedItemCount(pageSize);
    if (partition != null) {
      options.setPartitionKey(new PartitionKey(partition));
    }
    return container.queryItems(query, options, JsonNode.class).byPage(token, pageSize);
  }
}
