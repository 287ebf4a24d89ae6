import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** A value travels as the text of its form in model/values.ts, but a DECIMAL with its point. */
final class Values {
  static RowData toRow(String kind, JsonNode values, RowType type) {
    GenericRowData row = new GenericRowData(type.getFieldCount());
    for (RowKind candidate : RowKind.values()) {
      if (candidate.shortString().equals(kind)) row.setRowKind(candidate);
    }
    for (int i = 0; i < row.getArity(); i++) {
      if (!values.get(i).isNull()) row.setField(i, read(values.get(i).asText(), type.getTypeAt(i)));
    }
    return row;
  }

  static List<Object> toJson(Row row) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < row.getArity(); i++) values.add(row.getField(i) == null ? null : String.valueOf(plain(row.getField(i))));
    return values;
  }

  private static Object read(String text, LogicalType type) {
    if (type instanceof DecimalType decimal) {
      return DecimalData.fromBigDecimal(new BigDecimal(text), decimal.getPrecision(), decimal.getScale());
    }
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case TINYINT -> new BigDecimal(text).byteValue();
      case SMALLINT -> new BigDecimal(text).shortValue();
      case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> new BigDecimal(text).intValue();
      case BIGINT -> new BigDecimal(text).longValue();
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(Long.parseLong(text), type);
      case BINARY, VARBINARY -> text.getBytes(StandardCharsets.ISO_8859_1);
      default -> StringData.fromString(text);
    };
  }

  private static TimestampData timestamp(long millis, LogicalType type) {
    long unit = (long) Math.pow(10, Math.max(0, 3 - LogicalTypeChecks.getPrecision(type)));
    return TimestampData.fromEpochMillis(Math.floorDiv(millis, unit) * unit);
  }

  private static Object plain(Object value) {
    if (value instanceof BigDecimal decimal) return decimal.toPlainString();
    if (value instanceof Float number) return number.doubleValue();
    if (value instanceof byte[] bytes) return new String(bytes, StandardCharsets.ISO_8859_1);
    if (value instanceof LocalDate date) return date.toEpochDay();
    if (value instanceof LocalTime time) return time.toNanoOfDay() / 1_000_000;
    if (value instanceof LocalDateTime time) return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    if (value instanceof Instant time) return time.toEpochMilli();
    if (value instanceof Duration interval) return interval.toMillis();
    if (value instanceof Period interval) return interval.toTotalMonths();
    return value;
  }
}
