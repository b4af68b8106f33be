package kith.recommend;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Lends {@link Evidence} tables. Each takes two bytes for every cached vertex, so they are few. */
final class Tables {
  private record Idle(Evidence table, long lastThread) {}

  private final Semaphore permits;
  private final List<Idle> idle = new ArrayList<>();

  /** Further borrowers wait. */
  Tables(int most) {
    permits = new Semaphore(most);
  }

  Evidence borrow(Nodes nodes) {
    permits.acquireUninterruptibly();
    return take(nodes).over(nodes);
  }

  /** If it can, the one that this thread had last, which is still in its core's cache. */
  private synchronized Evidence take(Nodes nodes) {
    if (idle.isEmpty()) {
      return new Evidence(this, nodes);
    }
    int place = idle.size() - 1;
    while (place > 0 && idle.get(place).lastThread() != Thread.currentThread().getId()) {
      place--;
    }
    return idle.remove(place).table();
  }

  void giveBack(Evidence table) {
    synchronized (this) {
      idle.add(new Idle(table, Thread.currentThread().getId()));
    }
    permits.release();
  }
}
