/** Where pandas and Dask store an index that has no name. */
export const isFrameIndex = (header: string): boolean => /^__(index_level_\d+|null_dask_index)__$/.test(header)

/** Without this, pandas shows its index as a column. */
export function indexMetadata(headers: readonly string[]): { key: string; value: string }[] {
  const index_columns = headers.filter(isFrameIndex)
  const unnamed = { name: null, pandas_type: 'object', numpy_type: 'object', metadata: null }
  const columns = index_columns.map((field_name) => ({ field_name, ...unnamed }))
  return columns.length > 0 ? [{ key: 'pandas', value: JSON.stringify({ index_columns, columns }) }] : []
}
