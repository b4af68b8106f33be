package kith.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The races that follow the suggestions. Reads come first, while all hold the same data.
 *
 * @param wanted tests the name of a row
 */
record Trial(
    List<Entrant> entrants, Workload workload, Agreement agreement, Predicate<String> wanted) {
  void ceiling() throws Exception {
    busy(workload.ceiling());
  }

  void withPosts() throws Exception {
    for (Entrant entrant : entrants) {
      entrant.loadPosts();
    }
    reads();
    writes();
    for (Entrant entrant : entrants) {
      entrant.noteMemory("at the end");
    }
  }

  private void reads() throws Exception {
    for (Work work : chosen(workload.reads())) {
      List<Runner> runners = new ArrayList<>();
      for (Entrant entrant : entrants) {
        Scratch.awaitIdle();
        runners.add(entrant.reading(work).cold(work.name()).meet(workload.data().users()));
        entrant.compare(work, agreement);
      }
      new Race(work.name(), runners, 1).inFull();
    }
    List<Runner> deep = new ArrayList<>();
    for (Entrant entrant : entrants) {
      entrant.compare(workload.wholeSearches(), agreement);
      deep.add(entrant.reading(workload.deepPages(entrant.deepCursors())));
    }
    busy(workload.keenestReader());
    if (wanted.test(Workload.DEEP_PAGES)) {
      new Race(Workload.DEEP_PAGES, deep, 1).busy();
    }
  }

  private void writes() throws Exception {
    // One count for all kinds, or a mix would repeat the earlier writes and find nothing to do.
    List<AtomicInteger> turns = entrants.stream().map(unused -> new AtomicInteger()).toList();
    for (Work work :
        chosen(Stream.concat(workload.writes().stream(), workload.mixes().stream()).toList())) {
      List<Runner> runners = new ArrayList<>();
      for (int i = 0; i < entrants.size(); i++) {
        runners.add(entrants.get(i).writing(work, turns.get(i)));
      }
      new Race(work.name(), runners, 1).inFull();
    }
  }

  private void busy(Work work) throws Exception {
    if (wanted.test(work.name())) {
      new Race(work.name(), entrants.stream().map(each -> each.reading(work)).toList(), 1).busy();
    }
  }

  private List<Work> chosen(List<Work> works) {
    return works.stream().filter(work -> wanted.test(work.name())).toList();
  }
}
