// Forms, settings and health records often hold a field as a pair: {"name": "ssn", "value": "…"}.

/** The keys whose value says what the field is. */
export const NAMING_KEYS =
  'name|key|label|field|question|title|type|system|q|prompt|attribute|questionText|question_text|fieldName|field_name'

/** The keys that hold the field's value. */
export const VALUE_KEYS = 'value|answer|number|a|val|response|answerText|answer_text'

/** The keys of a list that names the columns of rows which stand apart from it, as arrays. */
export const COLUMN_LIST_KEYS = 'columns?|cols|headers?|headings|fields|keys|(?:column|col|field)_?(?:names|headers)'
