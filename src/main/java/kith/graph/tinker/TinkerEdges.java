package kith.graph.tinker;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerEdge;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerProperty;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerVertex;

/**
 * Two changes of an edge, made on TinkerGraph's own fields, since its API makes them at too high a
 * cost and has no setting for either. Both rely on Kith indexing no edge property.
 */
final class TinkerEdges {
  private static final VarHandle PROPERTIES = mapIn(TinkerEdge.class, "properties");
  private static final VarHandle OUT_EDGES = mapIn(TinkerVertex.class, "outEdges");
  private static final VarHandle IN_EDGES = mapIn(TinkerVertex.class, "inEdges");
  private static final VarHandle EDGES = mapIn(TinkerGraph.class, "edges");

  private TinkerEdges() {}

  private static VarHandle mapIn(Class<?> type, String field) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
          .findVarHandle(type, field, Map.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type.getSimpleName() + " no longer has the map " + field, e);
    }
  }

  /**
   * In constant time. {@link Edge#remove} goes through every edge at both ends, under the graph's
   * lock.
   */
  static void remove(Edge edge) {
    leave((Map<?, ?>) OUT_EDGES.get((TinkerVertex) edge.outVertex()), edge);
    leave((Map<?, ?>) IN_EDGES.get((TinkerVertex) edge.inVertex()), edge);
    ((Map<?, ?>) EDGES.get((TinkerGraph) edge.graph())).remove(edge.id());
  }

  private static void leave(Map<?, ?> edgesByLabel, Edge edge) {
    ((Set<?>) requireNonNull(edgesByLabel.get(edge.label()))).remove(edge);
  }

  /**
   * Gives a new edge its properties in a small, fixed map. TinkerGraph would make a {@code
   * ConcurrentHashMap} for each, which is a third of the graph's memory. Kith replaces an edge
   * rather than change it.
   */
  static void setProperties(Edge edge, Map<String, Object> values) {
    Map<String, TinkerProperty<Object>> properties = Map.of();
    for (Map.Entry<String, Object> value : values.entrySet()) {
      var property = new TinkerProperty<>(edge, value.getKey(), value.getValue());
      if (properties.isEmpty()) {
        properties = Map.of(value.getKey(), property);
      } else {
        properties = new HashMap<>(properties);
        properties.put(value.getKey(), property);
      }
    }
    PROPERTIES.set((TinkerEdge) edge, Map.copyOf(properties));
  }
}
