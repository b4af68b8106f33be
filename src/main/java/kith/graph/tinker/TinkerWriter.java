package kith.graph.tinker;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.HashMap;
import java.util.Map;
import kith.graph.GraphChange;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/**
 * Applies changes through TinkerGraph's own API, which is a hundred times quicker than scripts.
 *
 * <p>An edge's id is derived from its ends, so that finding one takes constant time at any degree.
 * It is a number, since a string would add a seventh to the graph's memory.
 */
final class TinkerWriter {
  private record Numbered(Vertex vertex, int number) {}

  private final TinkerGraph graph;
  private final String partitionKey;
  private final Map<String, Numbered> vertices = new HashMap<>();
  private int numbersUsed;

  TinkerWriter(TinkerGraph graph, String partitionKey) {
    this.graph = graph;
    this.partitionKey = partitionKey;
  }

  void apply(GraphChange change) {
    if (change instanceof GraphChange.PutEdge put) {
      Numbered from = vertex(put.from());
      Numbered to = vertex(put.to());
      Long id = edgeId(from, to);
      dropEdge(id);
      Edge edge = from.vertex().addEdge(put.label(), to.vertex(), T.id, id);
      TinkerEdges.setProperties(edge, put.properties());
    } else if (change instanceof GraphChange.DropEdge drop) {
      Numbered from = vertices.get(drop.fromKey());
      Numbered to = vertices.get(drop.toKey());
      if (from != null && to != null) {
        dropEdge(edgeId(from, to));
      }
    } else if (change instanceof GraphChange.PutVertex put) {
      put.node().properties().forEach(vertex(put.node()).vertex()::property);
    } else {
      Numbered dropped = vertices.remove(((GraphChange.DropVertex) change).key());
      if (dropped != null) {
        drop(dropped.vertex());
      }
    }
  }

  private Numbered vertex(GraphChange.Node node) {
    Numbered known = vertices.get(node.key());
    if (known == null) {
      Vertex vertex =
          graph.addVertex(T.label, node.label(), T.id, node.key(), partitionKey, node.key());
      node.properties().forEach(vertex::property);
      known = new Numbered(vertex, numbersUsed++);
      vertices.put(node.key(), known);
    }
    return known;
  }

  /** Piece by piece, since {@link Vertex#remove} goes through the index of the whole graph. */
  private void drop(Vertex vertex) {
    IteratorUtils.list(vertex.edges(Direction.BOTH)).forEach(TinkerEdges::remove);
    IteratorUtils.list(vertex.properties()).forEach(property -> property.remove());
    graph.removeVertex(vertex.id());
  }

  private void dropEdge(Long id) {
    Edge edge = graph.edge(id);
    if (edge != null) {
      TinkerEdges.remove(edge);
    }
  }

  /**
   * The label is implied by the ends. Mixing keeps ids distinct, and stops {@link Long#hashCode}
   * from folding the two numbers onto each other.
   */
  private static Long edgeId(Numbered from, Numbered to) {
    return HashCommon.murmurHash3((long) from.number() << 32 | to.number());
  }
}
