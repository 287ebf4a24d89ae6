// Flink 2.2 SQL, to the tree of ast.ts. The input is the text of a TokenStream: each token ends in one space.
// No two alternatives may both read a nested expression or query from the same place, or parsing turns exponential.
{{
import { unsupported } from '../../model/errors.ts';
import { withNullTreatment } from './aggregate-modifiers.ts';
import { BARE_FUNCTIONS, CONTEXT_VARIABLES, RESERVED_FUNCTIONS, timeUnit } from './keywords.ts';
import { stringLiteral } from './literals.ts';
import { byPrecedence, call } from './precedence.ts';
import { unquoted } from './tokens.ts';
import { namedType, nestedType } from './type-names.ts';

/** The node without the clauses that were not written. */
function node(fields) {
  const kept = {};
  for (const key in fields) if (fields[key] !== null && fields[key] !== undefined) kept[key] = fields[key];
  return kept;
}

const texts = (names) => names.map((name) => name.text);
const negated = (not, expression) => (not ? call('NOT', [expression], expression.place) : expression);
const quantified = (form, tests) => (tests.length === 1 ? tests[0] : call(form === 'all' ? 'AND' : 'OR', tests, tests[0].place));
const rowItems = (expression) => (expression.kind === 'call' && expression.name === 'ROW' ? expression.args : [expression]);
const chain = (first, rest) => rest.reduce((left, link) => node({ ...link, left }), first);
const ofKind = (elements, kind) => elements.flatMap((element) => element[kind] ?? []);
}}

{
const { stream } = options;
const token = () => stream.tokenAt(offset());
const here = () => token().place;
const words = () => text().trimEnd();
const span = () => ({ place: here(), start: token().start, end: stream.tokenAt(range().end - 1).end });
const lacking = (feature) => ({ kind: 'unsupported', feature, place: here() });
const keyword = (text) => ({ kind: 'keyword', text, place: here() });
const literal = (type, text) => ({ kind: 'literal', type, text, place: here() });
const typeArgument = (type) => (type.kind === 'unsupported' ? type : { kind: 'cast', operand: literal('null', 'NULL'), type, try: false, place: here() });
const columnNamed = (path) => node({ kind: 'column', path, function: path.length === 1 && BARE_FUNCTIONS.has(words()) ? words() : null, place: here() });
const postfix = (name, apply) => [{ role: 'postfix', name, apply }];
}

// Statements

Script = "; "* statements:(@Setting "; "* / @Statement ("; "+ / !.))* { return statements.flat(); }

Statement
  = CreateTable / CreateView / Insert / StatementSet / Drop
  / query:Query { return { kind: 'query', query, ...span() }; }
  / ("SHOW " / "DESCRIBE " / "DESC " / "EXPLAIN " / "HELP " / "QUIT " / "EXIT " / "CLEAR ") Rest { return { kind: 'inspect', ...span() }; }
  / "USE " "CATALOG "? name:Name &{ return /^default_(catalog|database)$/.test(name.text); } { return { kind: 'inspect', ...span() }; }
  / what:OtherStatement Rest { return { ...lacking(`${what.trimEnd()} statements`), ...span() }; }

OtherStatement = $(
    ("CREATE " ("OR " ("REPLACE " / "ALTER "))? / "ALTER " / "DROP ") "TEMPORARY "? "SYSTEM "?
    ("CATALOG " / "DATABASE " / "FUNCTION " / "MODEL " / "MATERIALIZED TABLE ")
  / ("ALTER " / "ANALYZE " / "TRUNCATE " / "REPLACE " / "CREATE OR REPLACE ") "TABLE " / "ALTER VIEW "
  / ("ADD " / "REMOVE ") "JAR " / ("LOAD " / "UNLOAD ") "MODULE " / ("COMPILE " / "EXECUTE ") ("PLAN " / "AND ")
  / "USE " / "CALL " / "STOP JOB " / "DELETE FROM " / "UPDATE " / "MERGE INTO ")

Rest = (!"; " Token)*

Setting
  = "SET " key:String "= " value:String { return { kind: 'set', key, value, ...span() }; }
  / "SET " &("; " / !.) { return { kind: 'inspect', ...span() }; }
  / "RESET " key:String? { return node({ kind: 'reset', key, ...span() }); }

StatementSet
  = ("EXECUTE "? "STATEMENT SET BEGIN " / "BEGIN STATEMENT SET " "; "+) @(@Insert "; "+)+ "END "

Insert
  = "EXECUTE "? ("INSERT " / "UPSERT ") mode:("INTO " / "OVERWRITE ") table:TableName
    partition:("PARTITION " "( " @PartitionValue|1.., ", "| ") ")? columns:(!OpensQuery @Names)? query:Query
    { return node({ kind: 'insert', table, partition, columns, overwrite: mode === 'OVERWRITE ', query, ...span() }); }
PartitionValue = name:Name "= " value:Arithmetic { return { name, value }; }

Drop
  = "DROP " temporary:Temporary what:("TABLE " { return 'table'; } / "VIEW " { return 'view'; }) ifExists:"IF EXISTS "? name:ObjectName
    { return { kind: 'drop', what, name, temporary, ifExists: !!ifExists, ...span() }; }

CreateView
  = "CREATE " "OR REPLACE "? temporary:Temporary "VIEW " ifNotExists:IfNotExists name:ObjectName columns:Names? Comment? "AS " query:Query
    { return node({ kind: 'create-view', name, temporary, ifNotExists, columns, query, ...span() }); }

CreateTable
  = "CREATE " temporary:Temporary "TABLE " ifNotExists:IfNotExists name:ObjectName
    list:("( " @(elements:TableElement|1.., ", "| { return { elements }; } / order:Name|1.., ", "| { return { order }; }) ") ")?
    Comment? distribution:Distribution? partitionKeys:("PARTITIONED BY " @Names)? clause:TableOptions?
    like:(&{ return !list?.order; } @Like)? query:(&{ return !like; } @CreatedAs)? &{ return query || !list?.order; }
    {
      const [columns, primaryKeys, watermarks] = ['column', 'key', 'watermark'].map((kind) => ofKind(list?.elements ?? [], kind));
      const as = query && node({ ...query, order: list?.order });
      const table = node({ kind: 'create-table', name, temporary, ifNotExists, columns, primaryKeys, watermarks, distribution, partitionKeys, like, as, options: [], ...clause, ...span() });
      if (!as) return table;
      const target = { kind: 'table', path: [name.text], hints: [], place: name.place };
      return [table, { kind: 'insert', table: target, overwrite: false, query: as.query, ...span() }];
    }

CreatedAs = "AS " query:Query { return { query, start: token().start }; }

Like = "LIKE " path:Path choices:("( " @LikeChoice+ ") ")? { return { path: texts(path), choices: choices ?? [], place: here() }; }
LikeChoice
  = how:("INCLUDING " / "EXCLUDING " / "OVERWRITING ")
    part:("ALL " / "CONSTRAINTS " / "DISTRIBUTION " / "PARTITIONS " / "GENERATED " / "METADATA " / "OPTIONS " / "WATERMARKS ")
    { return { how: how.trimEnd(), part: part.trimEnd() }; }

Temporary = word:"TEMPORARY "? { return !!word; }
IfNotExists = words:"IF NOT EXISTS "? { return !!words; }
Comment = "COMMENT " String
Distribution = "DISTRIBUTED " ("BY " ("HASH " / "RANGE ")? Names)? ("INTO " Integer "BUCKETS ")? { return { place: here() }; }

ObjectName = ("DEFAULT_CATALOG . "? "DEFAULT_DATABASE . ")? path:Name|1.., ". "|
  { if (path.length > 1) throw unsupported('catalogs and databases', here()); return path[0]; }

TableElement
  = "WATERMARK " "FOR " column:Name "AS " expression:Expression { return { watermark: { column, expression } }; }
  / key:PrimaryKey columns:Names notEnforced:NotEnforced { return { key: { columns, notEnforced, place: key } }; }
  / name:Name definition:ColumnDefinition key:(place:PrimaryKey notEnforced:NotEnforced { return { columns: [name], notEnforced, place }; })? Comment?
    { return { column: { name, definition }, key }; }

PrimaryKey = ("CONSTRAINT " Name)? "PRIMARY " "KEY " { return here(); }
NotEnforced = "NOT " "ENFORCED " { return true; } / "ENFORCED "? { return false; }

LoneColumnDefinition = @ColumnDefinition Comment?

ColumnDefinition
  = "AS " expression:Expression { return { kind: 'computed', expression }; }
  / type:ColumnType metadata:("METADATA " key:("FROM " @String)? virtual:"VIRTUAL "? { return node({ key, virtual: !!virtual }); })?
    { return type.kind === 'unsupported' ? type : { kind: metadata ? 'metadata' : 'stored', type, ...metadata }; }

TableOptions = "WITH " "( " options:TableOption|.., ", "| ") " { return { options, optionsSpan: span() }; }
TableOption = key:String "= " value:String { return { key, value, place: here() }; }

// Types

ColumnType = type:Type notNull:NotNull? { return notNull ? { ...type, nullable: false } : type; }
NotNull = "NOT " "NULL " { return true; } / "NULL " { return false; }

Type = first:SimpleType suffixes:(notNull:(@NotNull &("ARRAY " / "MULTISET "))? kind:("ARRAY " / "MULTISET ") { return { notNull, kind }; })*
  { return suffixes.reduce((type, { notNull, kind }) => nestedType(kind, [{ type: notNull ? { ...type, nullable: false } : type }], here()), first); }

SimpleType
  = kind:("ARRAY " / "MULTISET ") "< " part:PartType "> " { return nestedType(kind, [part], here()); }
  / kind:"MAP " "< " parts:PartType|2, ", "| "> " { return nestedType(kind, parts, here()); }
  / kind:"ROW " parts:("< " @FieldType|.., ", "| "> " / "( " @FieldType|.., ", "| ") ") { return nestedType(kind, parts, here()); }
  / name:("RAW " / "STRUCTURED " / "VARIANT ") (Angled / Skipped)? { return lacking(`the ${name}type`); }
  / "INTERVAL " IntervalQualifier { return lacking('the INTERVAL type'); }
  / !("ARRAY " / "MULTISET " / "MAP " / "ROW ") @ScalarType

PartType = type:ColumnType { return { type }; }
FieldType = name:Name type:ColumnType String? { return { name, type }; }

ScalarType
  = name:TypeName sizes:("( " @Integer|1..2, ", "| ") ")? local:TimeZone? ("CHARACTER SET " Name)?
    { return namedType(local && name === 'TIMESTAMP' ? 'TIMESTAMP_LTZ' : name, sizes ?? [], here()); }

TypeName "a type" = ("DOUBLE PRECISION " / ("CHAR " / "CHARACTER " / "BINARY ") "VARYING " / Word) { return words(); }
TimeZone = "WITH " "LOCAL " "TIME ZONE " { return true; } / "WITHOUT " "TIME ZONE " { return false; }

// Queries

Query
  = "WITH " recursive:"RECURSIVE "? items:WithItem|1.., ", "| body:OrderedQuery
    { return recursive ? lacking('WITH RECURSIVE') : { kind: 'with', items, body, place: here() }; }
  / OrderedQuery

WithItem = name:Name columns:Names? "AS " query:ParenthesizedQuery { return node({ name, columns, query }); }

OrderedQuery = query:Union orderBy:OrderBy? slice:Slice?
  { return orderBy || slice ? node({ kind: 'ordered', query, orderBy: orderBy ?? [], ...slice, place: query.place }) : query; }

OrderBy = "ORDER " "BY " @OrderItem|1.., ", "|
OrderItem = expression:Expression direction:("ASC " / "DESC ")? nulls:("NULLS " @("FIRST " { return 'first'; } / "LAST " { return 'last'; }))?
  { return node({ expression, descending: direction === 'DESC ', nulls }); }

Slice
  = "LIMIT " limit:(Integer / "ALL " { return null; }) offset:Offset? { return limit === null && offset === null ? null : { limit, offset }; }
  / offset:Offset limit:Fetch? { return { limit, offset }; }
  / limit:Fetch { return { limit }; }
Offset = "OFFSET " @Integer ("ROW " / "ROWS ")?
Fetch = "FETCH " ("FIRST " / "NEXT ") @Integer ("ROW " / "ROWS ") "ONLY "

Union = first:Intersection rest:(operator:("UNION " / "EXCEPT ") all:All right:Intersection
    { return { kind: 'set-operation', operator: operator.trimEnd().toLowerCase(), all, right, place: here() }; })*
  { return chain(first, rest); }
Intersection = first:SimpleQuery rest:("INTERSECT " all:All right:SimpleQuery
    { return { kind: 'set-operation', operator: 'intersect', all, right, place: here() }; })*
  { return chain(first, rest); }
All = word:("ALL " / "DISTINCT ")? { return word === 'ALL '; }

SimpleQuery
  = Select
  / "VALUES " rows:Expression|1.., ", "| { return { kind: 'values', rows: rows.map(rowItems), place: here() }; }
  / ExplicitTable
  / ParenthesizedQuery

ParenthesizedQuery = "( " @Query ") "
OpensQuery = &{ return stream.opensQueryAt(offset()); }

ExplicitTable = "TABLE " path:Path
  {
    const from = { kind: 'table', path: texts(path), hints: [], place: path[0].place };
    const items = [{ kind: 'star', qualifier: [], place: here() }];
    return { kind: 'select', hints: [], distinct: false, items, from, windows: [], place: here() };
  }

Select
  = "SELECT " hints:Hints quantifier:("DISTINCT " / "ALL ")? items:SelectItem|1.., ", "| clauses:FromClauses?
    { return node({ kind: 'select', hints, distinct: quantifier === 'DISTINCT ', items, windows: [], ...clauses, place: here() }); }

FromClauses
  = "FROM " from:From where:("WHERE " @Expression)? groupBy:GroupBy? having:("HAVING " @Expression)?
    windows:("WINDOW " @NamedWindow|1.., ", "|)? qualify:("QUALIFY " @Expression)?
    { return { from, where, groupBy, having, windows: windows ?? [], qualify }; }

SelectItem
  = qualifier:(@Name ". ")* "* " { return { kind: 'star', qualifier: texts(qualifier), place: here() }; }
  / expression:Expression alias:("AS "? @Name)? { return node({ kind: 'expression', expression, alias }); }

GroupBy = "GROUP " "BY " quantifier:("DISTINCT " / "ALL ")? items:GroupItem|1.., ", "|
  { return quantifier === 'DISTINCT ' && items.some((item) => item.items) ? [lacking('GROUP BY DISTINCT')] : items; }
GroupItem
  = "GROUPING SETS " "( " items:GroupItem|1.., ", "| ") " { return { kind: 'grouping-sets', items }; }
  / kind:("ROLLUP " / "CUBE ") "( " items:Expressions ") " { return { kind: kind.trimEnd().toLowerCase(), items }; }
  / "( ) " { return call('ROW', [], here()); }
  / Expression

Hints = hints:("/*+ " @Hint|1.., ", "| "*/ ")? { return hints ?? []; }
Hint = name:Name options:("( " @HintOption|.., ", "| ") ")? { return { name: name.text.toUpperCase(), options: options ?? [], place: here() }; }
HintOption = key:(@HintValue "= ")? value:HintValue { return node({ key, value }); }
HintValue = String / name:Name { return name.text; } / "<number> " { return token().text; }

// FROM

From = first:FromItem rest:Join* { return chain(first, rest); }

Join
  = ", " right:FromItem { return { kind: 'join', type: 'comma', natural: false, right, place: here() }; }
  / natural:"NATURAL "? type:JoinType "JOIN " right:FromItem condition:JoinCondition?
    { return { kind: 'join', type, natural: !!natural, right, ...condition, place: here() }; }
JoinType
  = type:(@("LEFT " / "RIGHT " / "FULL ") "OUTER "? / "CROSS " / "INNER ")? { return (type ?? 'inner').trimEnd().toLowerCase(); }
JoinCondition = "ON " on:Expression { return { on }; } / "USING " using:Names { return { using }; }

FromItem
  = !OpensQuery "( " @from:From &{ return from.kind === 'join'; } ") "
  / input:TablePrimary match:Match? before:TableSuffix* alias:Alias? after:TableSuffix*
    { return before[0] ?? after[0] ?? node({ ...(match ? { ...match, input } : input), alias }); }

TablePrimary
  = lateral:"LATERAL "? OpensQuery query:ParenthesizedQuery { return { kind: 'derived', query, lateral: !!lateral, place: here() }; }
  / lateral:"LATERAL "? "TABLE " "( " body:TableFunction ") " { return { ...body, lateral: !!lateral, place: here() }; }
  / "LATERAL "? "UNNEST " "( " args:Expressions ") " ordinality:"WITH ORDINALITY "?
    { return { kind: 'unnest', args, ordinality: !!ordinality, place: here() }; }
  / TableFunction
  / !(Path "( ") table:TableName asOf:("FOR " "SYSTEM_TIME " "AS " "OF " @Expression)? { return node({ ...table, asOf }); }

TableName = path:Path hints:Hints { return { kind: 'table', path: texts(path), hints, place: here() }; }

TableSuffix = name:("PIVOT " / "UNPIVOT " / "EXTEND " / "TABLESAMPLE ") (Word "NULLS "?)? Skipped ("REPEATABLE " Skipped)?
  { return lacking(name.trimEnd()); }

Alias = !{ return stream.isAsofJoinAt(offset()); } "AS "? name:Name columns:Names? { return node({ name, columns }); }

TableFunction = path:Path "( " args:TableFunctionArgument|.., ", "| ") "
  { return { kind: 'table-function', name: texts(path).join('.').toUpperCase(), args, lateral: false, place: here() }; }
TableFunctionArgument = name:(@Name "=> ")? value:TableArgument { return node({ name: name?.text, value }); }
TableArgument
  = "DESCRIPTOR ( " columns:Path|.., ", "| ") " { return { kind: 'descriptor', columns: columns.map((path) => path.at(-1)), place: here() }; }
  / query:(ExplicitTable / OpensQuery @ParenthesizedQuery) partitionBy:("PARTITION " "BY " @(Names / Name|1|))?
    orderBy:("ORDER " "BY " @("( " @OrderItem|1.., ", "| ") " / !"( " @OrderItem|1|))?
    { return { kind: 'table-argument', query, partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], place: here() }; }
  / "MODEL " Path { return lacking('models'); }
  / "DEFAULT " { return lacking('DEFAULT arguments'); }
  / !OpensQuery @Expression

// MATCH_RECOGNIZE. What Flink parses and then refuses is kept, for the binder to explain.

Match
  = "MATCH_RECOGNIZE " "( " partitionBy:("PARTITION " "BY " @Expressions)? orderBy:OrderBy? measures:("MEASURES " @Measure|1.., ", "|)?
    allRows:("ONE " "ROW " "PER " "MATCH " { return false; } / "ALL " "ROWS " "PER " "MATCH " { return true; })? skip:AfterMatch?
    "PATTERN " "( " "^ "? pattern:Pattern "$ "? ") " within:("WITHIN " @Interval)?
    subsets:("SUBSET " @(@Name "= " Names)|1.., ", "|)? "DEFINE " definitions:Definition|1.., ", "| ") "
    {
      const lists = { partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], measures: measures ?? [], subsets: subsets ?? [] };
      return node({ kind: 'match', ...lists, allRows: !!allRows, skip, pattern, within, definitions, place: here() });
    }

Measure = expression:Expression "AS " name:Name { return { name, expression }; }
Definition = name:Name "AS " expression:Expression { return { name, expression }; }

AfterMatch = "AFTER " "MATCH " "SKIP " @(
    "PAST " "LAST " "ROW " { return { to: 'past-last-row' }; }
  / "TO " "NEXT " "ROW " { return { to: 'next-row' }; }
  / "TO " which:(@("FIRST " / "LAST ") !"PATTERN ")? variable:Name { return { to: which === 'FIRST ' ? 'first' : 'last', variable }; })

Pattern = first:PatternPart+ others:("| " PatternPart+)*
  { return others.length ? [{ kind: 'refused', what: 'alternatives (|)', place: here() }] : first.flat(); }

PatternPart = parts:PatternPrimary quantifier:PatternQuantifier?
  {
    if (!quantifier) return parts;
    const [only] = parts;
    const isVariable = parts.length === 1 && only.kind === 'variable' && !only.quantifier;
    return [isVariable ? { ...only, quantifier } : { kind: 'refused', what: 'a quantifier on a group', place: here() }];
  }

PatternPrimary
  = "( " @Pattern ") "
  / "PERMUTE " Skipped { return [{ kind: 'refused', what: 'PERMUTE', place: here() }]; }
  / "{ " "- " Pattern "- " "} " { return [{ kind: 'refused', what: 'exclusions ({- -})', place: here() }]; }
  / !"$ " name:Name { return [{ kind: 'variable', name, place: here() }]; }

PatternQuantifier = range:PatternRange reluctant:"? "? { return node({ ...range, reluctant: !!reluctant }); }
PatternRange
  = "* " { return { min: 0 }; } / "+ " { return { min: 1 }; } / "? " { return { min: 0, max: 1 }; }
  / "{ " min:Integer? ", " max:Integer? "} " { return { min, max }; }
  / "{ " count:Integer "} " { return { min: count, max: count }; }

// Expressions: read as a flat list of parts, which precedence.ts builds into a tree

Expressions = Expression|1.., ", "|

Expression = first:Operand rest:(Predicate / Infix)* { return byPrecedence(first.concat(rest.flat())); }
Arithmetic = first:Operand rest:ArithmeticInfix* { return byPrecedence(first.concat(rest.flat())); }

Operand = prefixes:Prefix* expression:Accessed { return [...prefixes, { role: 'operand', expression }]; }
Prefix "an expression" = ("NOT " / "- " / "+ ") { return { role: 'prefix', name: words(), place: here() }; }

Infix = ArithmeticInfix / name:InfixName operand:Operand { return [{ role: 'infix', name, place: here() }, ...operand]; }
InfixName = @Comparison !Quantifier / ("AND " / "OR " / "IS " "NOT "? "DISTINCT " "FROM ") { return words(); }
Comparison = ("= " / "<> " / "< " / "<= " / "> " / ">= ") { return words(); }
ArithmeticInfix = name:$([-+*/%] / "||") " " operand:Operand { return [{ role: 'infix', name, place: here() }, ...operand]; }

Predicate
  = "IS " "NOT "? ("NULL " / "TRUE " / "FALSE " / "UNKNOWN ")
    { const name = words(); return postfix('IS', (x) => call(name, [x], x.place)); }
  / "IS " not:"NOT "? "JSON " what:("VALUE " / "OBJECT " / "ARRAY " / "SCALAR ")?
    { return postfix('IS', (x) => negated(not, call(`IS JSON ${(what ?? 'VALUE').trimEnd()}`, [x], x.place))); }
  / not:"NOT "? "IN " OpensQuery query:ParenthesizedQuery
    { return postfix('IN', (x) => negated(not, { kind: 'subquery', form: 'in', operands: rowItems(x), query, place: x.place })); }
  / not:"NOT "? "IN " !OpensQuery "( " list:Expressions ") "
    { return postfix('IN', (x) => negated(not, call('IN', [x, ...list], x.place))); }
  / not:"NOT "? "BETWEEN " how:("SYMMETRIC " / "ASYMMETRIC ")? low:Arithmetic "AND " high:Arithmetic
    { return postfix('BETWEEN', (x) => negated(not, call(how === 'SYMMETRIC ' ? 'BETWEEN SYMMETRIC' : 'BETWEEN', [x, low, high], x.place))); }
  / not:"NOT "? name:("LIKE " / "SIMILAR TO ") pattern:Arithmetic escape:("ESCAPE " @Accessed)?
    { return postfix('LIKE', (x) => negated(not, call(name.trimEnd(), escape ? [x, pattern, escape] : [x, pattern], x.place))); }
  / comparison:Comparison form:Quantifier OpensQuery query:ParenthesizedQuery
    { return postfix('=', (operand) => ({ kind: 'subquery', form, operand, comparison, query, place: operand.place })); }
  / comparison:Comparison form:Quantifier !OpensQuery "( " list:Expressions ") "
    { return postfix('=', (x) => quantified(form, list.map((item) => call(comparison, [x, item], x.place)))); }
  / "OVERLAPS " right:Accessed { return postfix('OVERLAPS', (x) => call('OVERLAPS', [...rowItems(x), ...rowItems(right)], x.place)); }
  / name:OtherPredicate { const it = lacking(name.trimEnd()); return postfix('IS', () => it); }

Quantifier = ("SOME " / "ANY ") { return 'some'; } / "ALL " { return 'all'; }

OtherPredicate
  = $("IS " "NOT "? ("EMPTY " / "A SET "))
  / @$("MEMBER OF " / "NOT "? "SUBMULTISET OF " / "MULTISET " ("UNION " / "INTERSECT " / "EXCEPT ") All
      / "CONTAINS " / "EQUALS " / "IMMEDIATELY "? ("PRECEDES " / "SUCCEEDS ")) Accessed

Accessed = primary:Primary steps:Access*
  { return steps.reduce((operand, [name, which]) => call(name, [operand, which], primary.place), primary); }
Access = "[ " index:Expression "] " { return ['[]', index]; } / ". " field:Name { return ['.', literal('string', field.text)]; }

Primary
  = Navigation / Column / Literal / Parenthesized / Case / Cast / Interval / Function
  / "EXISTS " query:ParenthesizedQuery { return { kind: 'subquery', form: 'exists', query, place: here() }; }
  / ("ROW " / "PERIOD ") "( " items:Expressions ") " { return call('ROW', items, here()); }
  / name:("ARRAY " / "MAP " / "MULTISET ") "[ " items:Expression|.., ", "| "] " { return call(`${name.trimEnd()}[]`, items, here()); }
  / name:("ARRAY " / "MULTISET ") OpensQuery Skipped { return lacking(`${name}of a query`); }
  / "ARRAY " !OpensQuery "( " items:Expression|.., ", "| ") " { return call('ARRAY', items, here()); }
  / "{ " ("FN " / "D " / "T " / "TS ") Bracketed "} " { return lacking('JDBC escapes'); }
  / "UNIQUE " OpensQuery Skipped { return lacking('UNIQUE'); }
  / name:Word &{ return CONTEXT_VARIABLES.has(name); } !"( " { return columnNamed([token().text]); }

Column = !"MAP [ " path:Path !"( " { return columnNamed(texts(path)); }

Navigation
  = name:("PREV " / "NEXT " / "CLASSIFIER " / "MATCH_NUMBER ") "( " args:Expression|.., ", "| ") " { return call(name.trimEnd(), args, here()); }
  / name:("RUNNING " / "FINAL ") &(("FIRST " / "LAST " / "COUNT " / "SUM " / "AVG " / "MIN " / "MAX ") "( ") operand:Function
    { return call(name.trimEnd(), [operand], here()); }

Parenthesized
  = OpensQuery query:ParenthesizedQuery { return { kind: 'subquery', form: 'scalar', query, place: here() }; }
  / !OpensQuery "( " items:Expressions ") " qualifier:IntervalQualifier?
    {
      const inner = items.length === 1 ? items[0] : call('ROW', items, here());
      return qualifier ? call('TIME BETWEEN', [keyword(qualifier.unit), ...(inner.name === '-' ? inner.args : [inner])], here()) : inner;
    }

Literal "an expression"
  = "<number> " { return literal('number', token().text); }
  / first:StringToken rest:StringToken* escape:("UESCAPE " @String)? { return stringLiteral(first, rest, escape ?? undefined); }
  / ("TRUE " / "FALSE ") { return literal('boolean', words()); }
  / ("NULL " / "UNKNOWN ") { return literal(words().toLowerCase(), words()); }
  / type:("DATE " / "TIME " / "TIMESTAMP ") value:String { return literal(type.trimEnd().toLowerCase(), value); }
  / "TIMESTAMP WITH LOCAL TIME ZONE " String { return lacking('TIMESTAMP WITH LOCAL TIME ZONE literals'); }

Interval
  = "INTERVAL " sign:("- " / "+ ")? value:String qualifier:IntervalQualifier
    { return node({ kind: 'interval', text: value, negated: sign === '- ', ...qualifier, place: here() }); }
  / "INTERVAL " sign:("- " / "+ ")? value:(&"<number> " @Literal / path:Path { return { kind: 'column', path: texts(path), place: here() }; } / "( " @Expression ") ")
    unit:(unit:IntervalUnit { return keyword(unit); })
    { return call('INTERVAL', [sign === '- ' ? call('-', [value], value.place) : value, unit], here()); }

IntervalQualifier = unit:IntervalUnit sizes:("( " @Integer|1..2, ", "| ") ")? to:("TO " @IntervalUnit @("( " @Integer ") ")?)?
  { return { unit, precision: sizes?.[0], toUnit: to?.[0], fractionPrecision: to?.[1] ?? sizes?.[1] }; }
IntervalUnit "a time unit" = @$("YEAR" / "QUARTER" / "MONTH" / "WEEK" / "DAY" / "HOUR" / "MINUTE" / "SECOND") "S"? " "

Case = "CASE " operand:Expression?
    branches:("WHEN " @Expression @(&{ return operand; } ", " @Expression)* "THEN " @Expression)+ otherwise:("ELSE " @Expression)? "END "
  {
    const test = (values) => (operand ? call(values.length > 1 ? 'IN' : '=', [operand, ...values], values[0].place) : values[0]);
    const args = branches.flatMap(([first, more, result]) => [test([first, ...more]), result]);
    return call('CASE', [...args, otherwise ?? literal('null', 'NULL')], here());
  }

Cast = name:("CAST " / "TRY_CAST ") "( " operand:Expression "AS " type:Type ") "
  { return type.kind === 'unsupported' ? type : { kind: 'cast', operand, type, try: name === 'TRY_CAST ', place: here() }; }

// Functions

Function
  = "EXTRACT " "( " unit:Unit "FROM " x:Expression ") " { return call('EXTRACT', [unit, x], here()); }
  / name:("FLOOR " / "CEIL " / "CEILING ") "( " x:Expression unit:("TO " @Unit)? ") "
    { return call(name === 'FLOOR ' ? 'FLOOR' : 'CEIL', unit ? [x, unit] : [x], here()); }
  / name:("TIMESTAMPADD " / "TIMESTAMPDIFF ") "( " unit:Unit ", " a:Expression ", " b:Expression ") "
    { return call(name.trimEnd(), [unit, a, b], here()); }
  / "SUBSTRING " "( " x:Expression ("FROM " / ", ") from:Expression length:(("FOR " / ", ") @Expression)? ") "
    { return call('SUBSTRING', length ? [x, from, length] : [x, from], here()); }
  / "POSITION " "( " part:Arithmetic "IN " x:Expression from:("FROM " @Expression)? ") "
    { return call('POSITION', from ? [part, x, from] : [part, x], here()); }
  / "OVERLAY " "( " x:Expression "PLACING " part:Expression "FROM " from:Expression length:("FOR " @Expression)? ") "
    { return call('OVERLAY', length ? [x, part, from, length] : [x, part, from], here()); }
  / "TRIM " "( " side:TrimSide? first:Expression? second:("FROM " @Expression)? &{ return second ? side || first : first; } ") "
    { return call('TRIM', [side ?? keyword('BOTH'), (second && first) ?? literal('string', ' '), second ?? first], here()); }
  / JsonFunction
  / name:FunctionName "( " args:Arguments inner:NullTreatment? (&{ return name === 'ARRAY_AGG'; } OrderBy)? ") "
    outer:NullTreatment? sorted:("WITHIN GROUP " Skipped)? filter:Filter? over:Over?
    {
      if (sorted) return lacking('WITHIN GROUP');
      return withNullTreatment(node({ kind: 'call', name, ...args, filter, over, place: here() }), inner ?? outer);
    }

JsonFunction
  = name:("JSON_VALUE " / "JSON_EXISTS " / "JSON_QUERY ") "( " text:Expression ", " path:Expression clauses:JsonClause* ") "
    { return call(name.trimEnd(), [text, path, ...clauses.flat()], here()); }
  / "JSON_OBJECT " "( " members:JsonMember|.., ", "| onNull:OnNull? ") "
    { return call('JSON_OBJECT', [onNull ?? keyword('NULL'), ...members.flat()], here()); }
  / "JSON_ARRAY " "( " items:(!OnNull @Expression)|.., ", "| onNull:OnNull? ") "
    { return call('JSON_ARRAY', [onNull ?? keyword('ABSENT'), ...items], here()); }
  / "JSON_OBJECTAGG " "( " member:JsonMember onNull:OnNull? ") " filter:Filter? over:Over?
    { return node({ ...call('JSON_OBJECTAGG', [...member, onNull ?? keyword('NULL')], here()), filter, over }); }
  / "JSON_ARRAYAGG " "( " item:Expression OrderBy? onNull:OnNull? ") "
    { return call('JSON_ARRAYAGG', [item, onNull ?? keyword('ABSENT')], here()); }

JsonMember = !OnNull ("KEY " !("VALUE " / ": "))? @Expression ("VALUE " / ": ") @Expression
OnNull = what:("NULL " / "ABSENT ") "ON " "NULL " { return keyword(what.trimEnd()); }
JsonClause
  = "RETURNING " type:Type { return [keyword('RETURNING'), typeArgument(type)]; }
  / how:("WITHOUT " / "WITH " @("CONDITIONAL " / "UNCONDITIONAL ")?) "ARRAY "? "WRAPPER "
    { return [keyword('WRAPPER'), keyword((how ?? 'UNCONDITIONAL').trimEnd())]; }
  / answer:("DEFAULT " @Expression / JsonAnswer) "ON " when:("EMPTY " / "ERROR ") { return [keyword(when.trimEnd()), answer]; }
JsonAnswer = ("NULL " / "ERROR " / "TRUE " / "FALSE " / "UNKNOWN " / "EMPTY " ("ARRAY " / "OBJECT ")) { return keyword(words()); }

FunctionName
  = !("TIMESTAMPADD " / "TIMESTAMPDIFF ") path:Path { return texts(path).join('.').toUpperCase(); }
  / @name:Word &{ return RESERVED_FUNCTIONS.has(name); }

Arguments
  = "* " { return { args: [], star: true }; }
  / quantifier:("DISTINCT " / "ALL ") args:Expressions { return node({ args, distinct: quantifier === 'DISTINCT ' || null }); }
  / args:Argument|.., ", "| { return { args }; }
Argument = name:(Name "=> ")? value:Expression { return name ? lacking('named arguments') : value; }

NullTreatment = ("IGNORE " / "RESPECT ") "NULLS " { return keyword(words()); }
Filter = "FILTER " "( " "WHERE " @Expression ") "
Unit = name:Word { return keyword(timeUnit(name)); }
TrimSide = ("BOTH " / "LEADING " / "TRAILING ") { return keyword(words()); }

Over = "OVER " @(Window / name:Name { return { base: name.text, partitionBy: [], orderBy: [], place: here() }; })
NamedWindow = name:Name "AS " definition:Window { return { name, definition }; }
Window = "( " base:Name? partitionBy:("PARTITION " "BY " @Expressions)? orderBy:OrderBy? frame:Frame? ") "
  { return node({ base: base?.text, partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], frame, place: here() }); }
Frame = unit:("ROWS " / "RANGE ") bounds:("BETWEEN " @Bound "AND " @Bound / from:Bound { return [from, { kind: 'current-row' }]; })
  { return { unit: unit.trimEnd().toLowerCase(), from: bounds[0], to: bounds[1] }; }
Bound
  = ("CURRENT " "ROW " / "UNBOUNDED " ("PRECEDING " / "FOLLOWING ")) { return { kind: words().toLowerCase().replace(' ', '-') }; }
  / distance:Expression kind:("PRECEDING " / "FOLLOWING ") { return { kind: kind.trimEnd().toLowerCase(), distance }; }

// Tokens

Name "a name" = &{ return stream.isNameAt(offset()); } Token { return { text: unquoted(token()), place: here() }; }
Names = "( " @Name|1.., ", "| ") "
Path = Name|1.., ". "|
Word "a name" = &{ return token()?.kind === 'word'; } @Token
String "a string" = quoted:StringToken { return unquoted(quoted); }
StringToken "a string" = "<string> " { return token(); }
Integer "a whole number" = &{ return /^\d+$/.test(token()?.text); } "<number> " { return Number(token().text); }
Token "more text" = @$[^ ]+ " "

// What we recognise without reading it
Skipped = "( " (Skipped / !("( " / ") " / "; ") Token)* ") "
Bracketed = ("[ " Bracketed "] " / !("[ " / "] " / "} " / "; ") Token)*
Angled = "< " (Angled / !("< " / "> " / "; ") Token)* "> "
