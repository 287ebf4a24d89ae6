import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * A flat value travels as the text of its form in model/values.ts, but a DECIMAL with its point, and a timestamp as
 * milliseconds with a fraction. An ARRAY or a ROW is a list, and a MAP or a MULTISET a list of pairs.
 */
final class Values {
  static RowData toRow(String kind, JsonNode values, RowType type) {
    GenericRowData row = new GenericRowData(type.getFieldCount());
    for (RowKind candidate : RowKind.values()) {
      if (candidate.shortString().equals(kind)) row.setRowKind(candidate);
    }
    for (int i = 0; i < row.getArity(); i++) row.setField(i, read(values.get(i), type.getTypeAt(i)));
    return row;
  }

  static List<Object> toJson(Row row) {
    return listOf(row.getArity(), row::getField);
  }

  private static List<Object> listOf(int length, IntFunction<Object> item) {
    return IntStream.range(0, length).mapToObj(item).map(Values::write).toList();
  }

  private static Object write(Object value) {
    if (value == null) return null;
    if (value instanceof Row row) return toJson(row);
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream().map(entry -> toJson(Row.of(entry.getKey(), entry.getValue()))).toList();
    }
    if (value.getClass().isArray() && !(value instanceof byte[])) return listOf(Array.getLength(value), i -> Array.get(value, i));
    return String.valueOf(plain(value));
  }

  private static Object read(JsonNode value, LogicalType type) {
    if (value.isNull()) return null;
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case ROW -> toRow("+I", value, (RowType) type);
      case ARRAY -> {
        Object[] items = (Object[]) Array.newInstance(LogicalTypeUtils.toInternalConversionClass(parts.get(0)), value.size());
        Arrays.setAll(items, i -> read(value.get(i), parts.get(0)));
        yield new GenericArrayData(items);
      }
      case MAP, MULTISET -> {
        LogicalType valueType = parts.size() > 1 ? parts.get(1) : new IntType();
        Map<Object, Object> map = new LinkedHashMap<>();
        for (JsonNode entry : value) map.put(read(entry.get(0), parts.get(0)), read(entry.get(1), valueType));
        yield new GenericMapData(map);
      }
      default -> read(value.asText(), type);
    };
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
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(new BigDecimal(text), type);
      case BINARY, VARBINARY -> text.getBytes(StandardCharsets.ISO_8859_1);
      default -> StringData.fromString(text);
    };
  }

  private static TimestampData timestamp(BigDecimal millis, LogicalType type) {
    BigDecimal kept = millis.setScale(LogicalTypeChecks.getPrecision(type) - 3, RoundingMode.FLOOR);
    BigDecimal whole = kept.setScale(0, RoundingMode.FLOOR);
    return TimestampData.fromEpochMillis(whole.longValue(), kept.subtract(whole).movePointRight(6).intValue());
  }

  private static Object plain(Object value) {
    if (value instanceof BigDecimal decimal) return decimal.toPlainString();
    if (value instanceof Float number) return number.doubleValue();
    if (value instanceof byte[] bytes) return new String(bytes, StandardCharsets.ISO_8859_1);
    if (value instanceof LocalDate date) return date.toEpochDay();
    if (value instanceof LocalTime time) return time.toNanoOfDay() / 1_000_000;
    if (value instanceof LocalDateTime time) return plain(time.toInstant(ZoneOffset.UTC));
    if (value instanceof Instant time) return plain(BigDecimal.valueOf(time.getNano() % 1_000_000, 6).add(BigDecimal.valueOf(time.toEpochMilli())));
    if (value instanceof Duration interval) return interval.toMillis();
    if (value instanceof Period interval) return interval.toTotalMonths();
    return value;
  }
}
