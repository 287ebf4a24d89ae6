import java.util.Collection;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** An external table, read as it is at that moment. */
record LookupSource(String table, DataType type) implements LookupTableSource {
  public DynamicTableSource copy() { return this; }

  public String asSummaryString() { return table; }

  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    return LookupFunctionProvider.of(new CurrentRows(table, (RowType) type.getLogicalType(), context.getKeys()));
  }

  public static final class CurrentRows extends LookupFunction {
    private final String table;
    private final RowType type;
    private final int[][] keys;

    CurrentRows(String table, RowType type, int[][] keys) {
      this.table = table;
      this.type = type;
      this.keys = keys;
    }

    public Collection<RowData> lookup(RowData key) {
      return Replay.current.rowsOf(table).stream()
          .map(row -> Values.toRow("+I", row, type))
          .filter(row -> matches(row, key))
          .toList();
    }

    private boolean matches(RowData row, RowData key) {
      for (int i = 0; i < keys.length; i++) {
        LogicalType keyType = type.getTypeAt(keys[i][0]).copy(true);
        Object wanted = RowData.createFieldGetter(keyType, i).getFieldOrNull(key);
        Object found = RowData.createFieldGetter(keyType, keys[i][0]).getFieldOrNull(row);
        if (wanted == null || !wanted.equals(found)) return false;
      }
      return true;
    }
  }
}
