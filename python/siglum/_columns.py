def type_of(table: str, column: str) -> type:
    return str
