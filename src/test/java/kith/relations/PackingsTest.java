package kith.relations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import kith.model.UserId;
import kith.store.Document;
import kith.store.Packer;
import kith.store.Packing;
import kith.store.Unpacker;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PackingsTest {
  private static final List<String> TEXTS = List.of("7", "Zoë", "李 雷", "🦊".repeat(128));
  private static final long[] NUMBERS = {0, 1, 127, 128, -1, Long.MIN_VALUE, Long.MAX_VALUE};

  private final Random random = new Random(3);

  @Test
  void everyFieldComesBack() {
    for (int round = 0; round < 2_000; round++) {
      var pair =
          new Pair(
              new UserId(text()),
              new UserId(text()),
              number(),
              number(),
              follow(),
              number(),
              number(),
              random.nextBoolean(),
              (int) number(),
              number());
      var mirror =
          new Mirror(
              new UserId(text()),
              new UserId(text()),
              number(),
              follow(),
              random.nextBoolean(),
              random.nextBoolean());

      assertThat(Packings.PAIR.unpack(new Unpacker(packed(Packings.PAIR, pair), 0)))
          .isEqualTo(pair);
      assertThat(Packings.MIRROR.unpack(new Unpacker(packed(Packings.MIRROR, mirror), 0)))
          .isEqualTo(mirror);
    }
  }

  /** Stored data depends on these bytes. */
  @Test
  void theFormsStayAsTheyAreStored() {
    var follow = new Follow(true, 300L, "ad", 4, 5);
    var pair = new Pair(new UserId("a"), new UserId("é"), 2, 3, follow, 6, 7, true, 8, 9);
    String packedFollow = "01 01 01 ac 02 01 02 61 64 04 05";
    HexFormat hex = HexFormat.ofDelimiter(" ");

    assertThat(hex.formatHex(packed(Packings.PAIR, pair)))
        .isEqualTo("01 61 02 c3 a9 02 03 " + packedFollow + " 06 07 01 08 09");
    assertThat(hex.formatHex(packed(Packings.MIRROR, Mirror.of(pair))))
        .isEqualTo("02 c3 a9 01 61 03 " + packedFollow + " 01 00");
  }

  private static <T extends Document> byte[] packed(Packing<T> packing, T document) {
    var out = new Packer(0);
    packing.pack(document, out);
    return out.toArray();
  }

  private @Nullable Follow follow() {
    return random.nextInt(4) == 0
        ? null
        : new Follow(
            random.nextBoolean(),
            random.nextBoolean() ? number() : null,
            random.nextBoolean() ? text() : null,
            (int) number(),
            (int) number());
  }

  private String text() {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }

  private long number() {
    return random.nextBoolean()
        ? NUMBERS[random.nextInt(NUMBERS.length)]
        : random.nextLong() >> random.nextInt(Long.SIZE);
  }
}
