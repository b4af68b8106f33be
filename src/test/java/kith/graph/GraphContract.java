package kith.graph;

import static kith.graph.GraphChange.FOLLOWS;
import static kith.graph.GraphChange.LIKES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.graph.GraphChange.DropEdge;
import kith.graph.GraphChange.DropVertex;
import kith.graph.GraphChange.Node;
import kith.graph.GraphChange.PutEdge;
import kith.graph.GraphChange.PutVertex;
import kith.graph.Neighbours.Hop;
import kith.graph.gremlin.PlainJson;
import kith.graph.gremlin.QueryLimits;
import kith.graph.gremlin.ReadOnlyQuery;
import kith.model.Category;
import kith.model.Json;
import kith.model.UserId;
import kith.model.Username;
import kith.testing.Client;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every graph must do. A back end's subclass only opens the graph. */
public abstract class GraphContract {
  @AutoClose protected Graph graph;

  /** Opens an empty graph. */
  protected abstract Graph open();

  @BeforeEach
  void openGraph() {
    graph = open();
  }

  private static Node user(String id) {
    return Node.of(new UserId(id));
  }

  private static PutEdge follow(String from, String to) {
    return new PutEdge(FOLLOWS, user(from), user(to), Map.of());
  }

  private void apply(GraphChange... changes) {
    graph.apply(List.of(changes));
  }

  private List<String> neighbours(String key, Hop hop) {
    return new Neighbours(graph).of(List.of(key), hop, 100).get(key);
  }

  private JsonNode contents(String key) {
    var rows = graph.run(Script.named("internal/contents"), Map.of("vertexKeys", Set.of(key)));
    return Client.json(Json.MAPPER.valueToTree(rows.get(0)).toString());
  }

  private List<Object> query(String name, String user) {
    return graph.run(Script.named(name), Map.of("user", user, "most", 10));
  }

  @Test
  void anEdgeCreatesItsEndsAndIsFoundFromBoth() {
    Category jazz = new Category("jazz");
    apply(follow("ann", "bob"), new PutEdge(LIKES, user("ann"), Node.of(jazz), Map.of()));
    assertThat(neighbours("ann", Hop.FOLLOWING)).containsExactly("bob");
    assertThat(neighbours("bob", Hop.INCOMING)).containsExactly("ann");
    assertThat(neighbours("bob", Hop.FOLLOWING)).isEmpty();
    assertThat(neighbours("ann", Hop.LIKED)).containsExactly(jazz.key());
    assertThat(neighbours(jazz.key(), Hop.INCOMING)).containsExactly("ann");
    assertThat(neighbours("nobody", Hop.FOLLOWING)).isNull();
  }

  @Test
  void puttingAnEdgeAgainReplacesItsProperties() {
    apply(new PutEdge(FOLLOWS, user("ann"), user("bob"), Map.of("since", 1L, "source", "search")));
    apply(new PutEdge(FOLLOWS, user("ann"), user("bob"), Map.of("since", 1_700_000_000_000L)));
    assertThat(contents("ann").get("edges"))
        .isEqualTo(
            Client.json("[{'label':'follows','to':'bob','properties':{'since':1700000000000}}]"));
  }

  @Test
  void aVertexKeepsOneValueForEachPropertyAndItsEdges() {
    UserId ann = new UserId("ann");
    apply(new PutVertex(Node.of(ann, new Username("old"))), follow("ann", "bob"));
    apply(new PutVertex(Node.of(ann, new Username("new"))), follow("bob", "ann"));
    assertThat(contents("ann").get("properties"))
        .isEqualTo(Client.json("{'pk':['ann'],'userId':['ann'],'username':['new']}"));
    assertThat(neighbours("ann", Hop.FOLLOWING)).containsExactly("bob");
  }

  @Test
  void changesApplyInOrderAndDroppingNothingIsNoFault() {
    DropEdge drop = new DropEdge(FOLLOWS, "ann", "bob");
    apply(drop, new DropVertex("nobody"), follow("ann", "bob"), follow("bob", "ann"), drop, drop);
    assertThat(neighbours("ann", Hop.FOLLOWING)).isEmpty();
    assertThat(neighbours("ann", Hop.INCOMING)).containsExactly("bob");
  }

  @Test
  void anEdgeThatIsDroppedOrReplacedLeavesBothEndsAndTheGraph() {
    apply(follow("ann", "bob"), follow("cy", "bob"), follow("di", "bob"), follow("cy", "bob"));
    apply(new DropEdge(FOLLOWS, "ann", "bob"), new DropVertex("di"));

    assertThat(neighbours("ann", Hop.FOLLOWING)).isEmpty();
    assertThat(neighbours("bob", Hop.INCOMING)).containsExactly("cy");
    assertThat(analysed("g.E().outV().id()", QueryLimits.DEFAULT)).isEqualTo(Client.json("['cy']"));
    assertThat(analysed("g.V().has('userId', 'di').id()", QueryLimits.DEFAULT)).isEmpty();
  }

  @Test
  void aDroppedVertexTakesItsEdgesAndCanComeBackBare() {
    apply(
        follow("ann", "bob"),
        follow("bob", "ann"),
        new DropVertex("ann"),
        new PutVertex(user("ann")));
    assertThat(neighbours("bob", Hop.FOLLOWING)).isEmpty();
    assertThat(neighbours("bob", Hop.INCOMING)).isEmpty();
    apply(follow("ann", "bob"));
    assertThat(neighbours("bob", Hop.INCOMING)).containsExactly("ann");
  }

  @Test
  void theCapAppliesToEachVertexOfALongBatch() {
    List<String> keys = IntStream.range(0, 450).mapToObj(i -> "u" + i).toList();
    graph.apply(
        keys.stream()
            .<GraphChange>flatMap(key -> Stream.of("a", "b", "c").map(to -> follow(key, to)))
            .toList());
    assertThat(new Neighbours(graph).of(keys, Hop.FOLLOWING, 2))
        .hasSize(450)
        .allSatisfy((key, others) -> assertThat(others).hasSize(2));
  }

  @Test
  void usersTextStaysText() {
    String id = "x').drop();g.V('${1}\\";
    apply(follow("ann", id), follow(id, "cy"));
    assertThat(query("not-followed-back", "cy")).containsExactly(Map.of("userId", id));
    assertThat(query("not-followed-back", id)).isEmpty();
  }

  @Test
  void cosmosSortOrdersWork() {
    apply(follow("ann", "cy"), follow("bob", "cy"), follow("cy", "bob"), follow("cy", "ann"));
    assertThat(
            query("most-followed", "").stream().<Object>map(row -> ((Map<?, ?>) row).get("userId")))
        .containsExactly("cy", "ann", "bob");
  }

  @Test
  void readsAreSafeDuringWrites() {
    apply(follow("stays", "star"));
    var writes =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 300; i++) {
                apply(follow("fan" + i, "star"), new DropEdge(FOLLOWS, "fan" + (i - 50), "star"));
              }
            });
    do {
      assertThat(neighbours("star", Hop.INCOMING)).contains("stays");
    } while (!writes.isDone());
    writes.join();
    assertThat(neighbours("star", Hop.INCOMING)).hasSize(51);
  }

  private JsonNode analysed(String script, QueryLimits limits) {
    return Client.json(
        PlainJson.of(graph.analyse(ReadOnlyQuery.parse(script, Map.of()), limits)).toString());
  }

  @Test
  void anAnalystGetsTheSameShapes() {
    String odd = "${1}'\\";
    apply(new PutEdge(FOLLOWS, user("ann"), user(odd), Map.of("since", 5L)), follow("bob", "ann"));

    assertThat(
            analysed("g.V('bob').as('a').out().path()", QueryLimits.DEFAULT)
                .findValuesAsText("userId"))
        .containsExactly("bob", "ann");
    assertThat(
            analysed(
                "g.V().has('userId', \"${1}'\\\\\").inE().has('since', between(1, 9)).outV().id()",
                QueryLimits.DEFAULT))
        .isEqualTo(Client.json("['ann']"));
    assertThat(analysed("g.V().group().by(label).by(count()).unfold()", QueryLimits.DEFAULT))
        .isEqualTo(Client.json("[{'user':3}]"));
  }

  @Test
  void anAnalystWhoPassesALimitOrErrsGetsTheCauseAndCanGoOn() {
    apply(follow("ann", "bob"), follow("bob", "cy"));
    var two = new QueryLimits(Duration.ofSeconds(30), 2, 100, 1 << 30);

    assertThatThrownBy(() -> analysed("g.V().label()", two))
        .hasMessageContaining("limit of 2 results");
    assertThatThrownBy(() -> analysed("g.V().id().out()", two))
        .hasMessage("gremlin: failed: a step that takes Vertex was given String");
    // Cosmos DB counts the rounds, and the others the time.
    assertThatThrownBy(
            () -> analysed("g.V().repeat(identity())", two.withTime(Duration.ofSeconds(1))))
        .hasMessageFindingMatch("time limit|32 rounds");
    assertThat(analysed("g.E().label()", two)).hasSize(2);
  }
}
