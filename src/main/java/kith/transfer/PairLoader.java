package kith.transfer;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import kith.model.KithException;
import kith.model.Workers;
import kith.relations.RelationImport;
import kith.transfer.file.ImportKind;
import kith.transfer.file.Row;
import kith.users.Profile;

/** Loads follows, blocks, mutes or likes of categories, grouped by user. */
final class PairLoader implements Loader {

  private static final int ROWS_A_HANDOVER = 10_000;

  private final Run run;
  private final ImportKind kind;
  private final RelationImport relations;
  private RowBuffer rows = new RowBuffer();
  private List<Row> taken = new ArrayList<>();

  /**
   * Another thread buffers some rows while the next are read. Nothing else touches the buffer
   * meanwhile.
   */
  private CompletableFuture<Void> buffering = CompletableFuture.allOf();

  PairLoader(Run run, ImportKind kind, RelationImport relations) {
    this.run = run;
    this.kind = kind;
    this.relations = relations;
  }

  @Override
  public void take(Row row) {
    taken.add(row);
    if (taken.size() == ROWS_A_HANDOVER) {
      buffering.join();
      if (rows.bytes() > run.bufferBytes().getAsLong()) {
        finish();
      } else {
        List<Row> handed = taken;
        taken = new ArrayList<>(ROWS_A_HANDOVER);
        buffering = CompletableFuture.runAsync(() -> buffer(handed));
      }
    }
  }

  private void buffer(List<Row> some) {
    for (Row row : some) {
      if (row instanceof Row.Like like) {
        rows.add(like);
      } else {
        rows.add((Row.Pair) row);
      }
    }
  }

  @Override
  public void finish() {
    buffering.join();
    buffer(taken);
    taken.clear();
    if (rows.bytes() > 0) {
      run.inTurn().execute(() -> relations.inBulk(rows.size(), this::writeAll));
      rows = new RowBuffer();
    }
  }

  private void writeAll() {
    Map<String, Profile> byKey = run.users().ensure(rows.users.values);
    List<Profile> people =
        rows.users.values.stream().map(id -> requireNonNull(byKey.get(id.key()))).toList();
    Supplier<RelationImport.Load> loads = relations.among(people);
    // The rest encode while one commits. No two hold the same user.
    RelationImport.Slicing slicing = relations.slicing();
    Workers.forEach(
        rows.groupedByUser(slicing.rows()),
        slicing.writers(),
        group -> write(group, people, loads));
  }

  private void write(IntList group, List<Profile> people, Supplier<RelationImport.Load> loads) {
    // One user may have very many rows.
    int most = 2 * relations.slicing().rows();
    for (int from = 0; from < group.size(); from += most) {
      run.requireOpen().run();
      List<RowBuffer.Entry> slice =
          rows.entries(group.subList(from, Math.min(group.size(), from + most)));

      RelationImport.Load load = loads.get();
      var pending = slice.stream().map(row -> add(load, row, people)).toList();
      load.write();
      for (int i = 0; i < slice.size(); i++) {
        try {
          run.report().loaded(pending.get(i).added());
        } catch (KithException e) {
          run.report().refused(slice.get(i).line(), e.getMessage());
        }
      }
    }
  }

  private RelationImport.Pending add(
      RelationImport.Load load, RowBuffer.Entry row, List<Profile> people) {
    Profile user = people.get(row.user());
    return switch (kind) {
      case FOLLOWS -> load.follow(user, people.get(row.target()), row.since(), rows.source(row));
      case BLOCKS -> load.block(user, people.get(row.target()));
      case MUTES -> load.mute(user, people.get(row.target()));
      case LIKES -> load.like(user, rows.category(row), row.since());
      default -> throw new IllegalStateException("a " + kind.label() + " file has no such pairs");
    };
  }
}
