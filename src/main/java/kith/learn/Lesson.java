package kith.learn;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;
import kith.model.Ndcg;
import kith.recommend.Feature;
import kith.recommend.Rehearsal;
import kith.recommend.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * One user's shortlist, and which of it they went on to follow.
 *
 * @param features a row for each candidate, in the order of the fixed blend
 */
@SuppressWarnings("ArrayRecordComponent") // A table of numbers, and never compared.
record Lesson(float[] features, BitSet followed, int hidden) {
  static Lesson of(Rehearsal.Shortlist shortlist, Set<String> hidden) {
    BitSet followed = new BitSet();
    for (int i = 0; i < shortlist.keys().size(); i++) {
      followed.set(i, hidden.contains(shortlist.keys().get(i)));
    }
    return new Lesson(shortlist.features(), followed, hidden.size());
  }

  int rows() {
    return features.length / Feature.COUNT;
  }

  /** By a model, or by the fixed blend if there is none. */
  double ndcg(@Nullable Scorer model) {
    int[] order = IntStream.range(0, rows()).toArray();
    if (model != null) {
      float[] scores = model.score(features);
      IntArrays.mergeSort(order, (a, b) -> Float.compare(scores[b], scores[a]));
    }
    return Ndcg.of(order.length, place -> followed.get(order[place]), hidden);
  }
}
