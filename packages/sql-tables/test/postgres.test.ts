import { partsOfTable, tableName } from '../src/names';
import { type Case, expectTables } from './support/cases';

const expectInSchema = (cases: Case[]): Promise<void> =>
  expectTables({ dialect: 'postgres', schema: 's' }, cases);

test('each statement reads and writes its tables', () =>
  expectInSchema([
    ['nothing', '-- later\n', '->'],
    ['insert', 'insert into t select * from a join b using (id)', 's.a s.b -> s.t'],
    ['upsert', 'insert into t values (1) on conflict (id) do update set n = (select 1 from a)', 's.a -> s.t'],
    ['incremental', 'insert into t select * from a where id > (select max(id) from t)', 's.a s.t -> s.t'],
    ['create as', 'create unlogged table t as table a', 's.a -> s.t'],
    ['like', 'create table t (like a, id int references b)', 's.a -> s.t'],
    ['select into', 'select * into t from a union select * from b', 's.a s.b -> s.t'],
    ['view', 'create or replace view v as select * from a', 's.a -> s.v'],
    ['materialized', 'create materialized view v as select * from a', 's.a -> s.v'],
    ['refresh', 'refresh materialized view concurrently v', 's.v -> s.v'],
    ['merge', 'merge into t x using a on x.id = a.id when matched then delete', 's.a -> s.t'],
    ['update from', 'update t x set n = a.n from a where a.id = x.id', 's.a -> s.t'],
    ['delete using', 'delete from only t using a, b where a.id = t.id', 's.a s.b -> s.t'],
    ['truncate', 'truncate a, b', '-> s.a s.b'],
    ['copy in', "copy t from '/in.csv' csv", '-> s.t'],
    ['copy out', "copy a to '/a'; copy (select * from b) to '/b'", 's.a s.b ->'],
    ['partition', 'create table p partition of t for values in (1)', '-> s.p s.t'],
    ['attach', 'alter table t attach partition p for values in (1)', 's.p -> s.t'],
    ['upkeep', 'analyze a; create index on a (id); grant select on a to b; alter table a add n int', '->'],
    ['drop', 'drop table a', '->'],
    ['explain', 'explain delete from a; explain analyze delete from b', '-> s.b'],
    ['prepared', 'prepare p as insert into t select * from a; execute p', 's.a -> s.t'],
    ['function', 'create function f() returns void language sql as $$ delete from a $$', '->'],
    [
      'block',
      `do $$ declare n int := (select 1 from a); r record; begin
         n := (select count(*) from b); select 1 into n from c;
         for r in select * from d loop insert into t values (1); end loop;
         if exists (select from e) then truncate u; end if; perform 1 from f;
       end $$`,
      's.a s.b s.c s.d s.e s.f -> s.t s.u',
    ],
  ]));

test('expressions, aliases, functions and texts are not tables', () =>
  expectInSchema([
    ['expression', 'with c as (select * from a) select * from c', 's.a ->'],
    ['its own name', 'with a as (select * from a) select * from a', 's.a ->'],
    ['a later name', 'with c as (select * from d), d as (select 1) select * from c', 's.d ->'],
    ['recursive', 'with recursive c as (select 1 union select * from c) select * from c', '->'],
    ['out of scope', 'select * from (with c as (select 1) select * from c) x, c', 's.c ->'],
    ['one side', '(with c as (select 1) select * from c) union select * from c', 's.c ->'],
    ['qualified', 'with c as (select 1) select * from c, x.c', 'x.c ->'],
    ['target', 'with t as (select 1) insert into t select * from t', '-> s.t'],
    ['changing', 'with m as (delete from a returning *) insert into t select * from m', '-> s.a s.t'],
    ['locked alias', 'select * from a x for update of x', 's.a ->'],
    ['functions', 'select extract(day from d) from generate_series(1, 2) g, lateral f(g)', '->'],
    ['texts', "select 'from a', $$from b$$ /* from c */ -- from d", '->'],
  ]));

test('a script gives only what it needs from others and leaves behind', () =>
  expectInSchema([
    ['temporary', 'create temp table w as table a; insert into t table w', 's.a -> s.t'],
    ['namesake', 'create temp table a as table a; insert into s.a table a', 's.a -> s.a'],
    ['temporary dropped', 'create temp table w (); drop table w; table w', 's.w ->'],
    ['pg_temp', 'create table pg_temp.w (); select * into temp x from w; table pg_temp.x', '->'],
    ['scratch', 'create table w as table a; insert into t table w; drop table w', 's.a -> s.t'],
    ['kept', 'truncate w; insert into w table a; insert into t table w', 's.a -> s.t s.w'],
    ['shared', 'insert into w table a; insert into t table w', 's.a s.w -> s.t s.w'],
    ['remade', 'drop table if exists t; create table if not exists t (); table t', '-> s.t'],
    ['precaution', 'create table if not exists a (); insert into t table a', 's.a -> s.t'],
    ['set-up', 'create table if not exists a ()', '-> s.a'],
    [
      'swap',
      'create table n as table a; alter table t rename to o; alter table n rename to t; drop table o',
      's.a -> s.t',
    ],
    ['swap of another’s', 'drop table t; alter table n rename to t', 's.n -> s.t'],
    ['moved', 'create table x.t as table a; alter table x.t set schema y', 's.a -> y.t'],
    ['column', 'alter table t rename a to b', '->'],
  ]));

test('names follow PostgreSQL’s rules', async () => {
  await expectTables({ dialect: 'postgres', catalog: 'shop' }, [
    [
      'case',
      'select from Orders, "Orders", Raw."a b", É',
      'public.Orders public.orders public.É raw."a b" ->',
    ],
    ['database', 'select from shop.x.a, other.x.a', 'other.x.a x.a ->'],
    ['catalog', 'select from pg_class, pg_mine', 'pg_catalog.pg_class public.pg_mine ->'],
    ['path', 'table a; set search_path = X; table b; reset search_path; table c', 'public.a public.c x.b ->'],
    ['long path', 'set search_path to "$user", x, y; create table t as table a; table t', 'x.a y.a -> x.t'],
    [
      'local',
      'set search_path = x; begin; set local search_path = y; table a; commit; table b',
      'x.b y.a ->',
    ],
    ['set_config', "select set_config('search_path', 'X', false); table a", 'x.a ->'],
    ['long', `table ${'a'.repeat(70)}`, `public.${'a'.repeat(63)} ->`],
  ]);
  const names = [
    'Orders',
    '"Raw"."a.""b"',
    'orders_${bizdate}',
    'orders_*',
    'a'.repeat(70),
    's3://b/k',
    '${t}',
  ];
  expect(names.map((name) => tableName(name, { dialect: 'postgres' }))).toEqual([
    'public.orders',
    'Raw."a.""b"',
    'public.orders_*',
    'public.orders_*',
    `public.${'a'.repeat(63)}`,
    undefined,
    undefined,
  ]);
  expect(partsOfTable('Raw."a.""b"')).toEqual(['Raw', 'a."b']);
});

test('a placeholder is filled in where it is known, and is one table where it is not', () =>
  expectInSchema([
    ['date', 'insert into t_${bizdate} select * from a_$[yyyyMMdd, -1d]', 's.a_* -> s.t_*'],
    [
      'dated value',
      { text: 'table a_${yesterday}', variables: { yesterday: '$[yyyyMMdd, -1d]' } },
      's.a_* ->',
    ],
    [
      'fixed value',
      { text: 'table ${layer}.a_${land}', variables: { layer: 'Raw', land: 'fr' } },
      'raw.a_fr ->',
    ],
    ['fragment', { text: 'select from a ${join}', variables: { join: 'cross join b' } }, 's.a s.b ->'],
    ['circle', { text: 'table a_${x}', variables: { x: '${x}' } }, 's.a_* ->'],
    ['clean-up', 'create table t_${bizdate} (); drop table t_$[yyyyMMdd, -7d]', '-> s.t_*'],
    ['dated scratch', 'create table w_${bizdate} (); drop table w_${bizdate}', '->'],
    [
      'values',
      "select ${up.x.n ?? 0}, '${secret:k}', $1, ${'1'}, '$[0]' from a where d = date '${sys_biz_day}' limit ${n}",
      's.a ->',
    ],
    [
      'workflow',
      {
        text: 'insert into ${ td.db }.t_${moment(session_time).format("YYYY")} select $$$$a$$$$',
        placeholders: 'workflow',
        variables: { 'td.db': 'x' },
      },
      '-> x.t_*',
    ],
  ]));

test('what cannot be known is not guessed at', () =>
  expectInSchema([
    ['syntax', "insert into t table a; -- 表😀\nselect 'é'\nform b c", '-> ? syntax 3 b'],
    ['cut short', 'select * from\n\n', '-> ? syntax 1'],
    ['fragment', 'select from a where true\n${more}', '-> ? syntax 2 ${more}'],
    [
      'lines of a value',
      { text: 'select ${x};\nnonsense', variables: { x: '1,\n2,\n3' } },
      '-> ? syntax 2 nonsense',
    ],
    [
      'call',
      "insert into t select '表表表表表' from a;\n-- next\ncall p();\n\n\n",
      's.a -> s.t ? hidden 3 CALL',
    ],
    ['alias or join', 'select from a ${joins}', '-> ? syntax 1 select'],
    ['dynamic', "do $$ begin execute 'truncate ' || 'a'; end $$", '-> ? hidden 1 EXECUTE'],
    [
      'function',
      'select now(), pg_sleep(1), md5(1) as n;\nselect load_${bizdate}()',
      '-> ? hidden 2 load_${bizdate}()',
    ],
    [
      'performed',
      'do $$ declare n int; begin n := abs(1); perform etl.load(); end $$',
      '-> ? hidden 1 etl.load()',
    ],
    ['rows of a function', 'insert into t select * from etl.new_rows(1)', '-> s.t ? hidden 1 etl.new_rows()'],
    ['NUL', 'table a;\n\0table b', '-> ? syntax 2'],
    ['language', 'do language plperl $$ 1 $$', '-> ? hidden 1 DO'],
    ['whole name', 'insert into t table a;\ntable ${name}', 's.a -> s.t ? name 2'],
    ['whole schema', 'set search_path = ${schema};\ntable a', '-> ? name 2'],
  ]));
