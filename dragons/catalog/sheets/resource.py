"""The django-import-export resource of a catalog table, whose columns follow the model."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from import_export.fields import Field
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import ModelResource, modelresource_factory

from dragons.catalog.sheets.cells import Name, Names, Value
from dragons.catalog.tables import Table, key

BATCH = 500


@dataclass(frozen=True)
class Change:
    """What an import does to one row: (before, after) for each column that differs."""

    table: Table
    row: Any
    new: bool
    cells: dict[str, tuple[Any, Any]]

    def __str__(self) -> str:
        if self.new:
            return "new"
        return ", ".join(describe(column, *values) for column, values in self.cells.items())


def describe(column: str, before: object, after: object) -> str:
    old, new = ("(empty)" if value in (None, "") else value for value in (before, after))
    return f"{column}: {old} -> {new}"


class ByName(BaseInstanceLoader):  # type: ignore[misc]
    def __init__(self, resource: "TableResource", dataset: object = None) -> None:
        self.rows = {key(row.name): row for row in resource.rows()}

    def get_instance(self, row: dict[str, str]) -> Any:
        return self.rows.get(key(row["name"]))


class TableResource(ModelResource):  # type: ignore[misc]
    """Writes in bulk. While a row passes through, each of its lists is an attribute of it."""

    class Meta:
        import_id_fields = ("name",)
        instance_loader_class = ByName
        use_bulk = True
        batch_size = BATCH
        skip_diff = True

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.changes: list[Change] = []
        widgets = {
            f.name: Name(f.related_model) if f.is_relation else Value(f) for f in table.fields
        }
        widgets |= {listing.column: Names(listing.model) for listing in table.listings}
        self.fields = {name: Field(name, name, widget) for name, widget in widgets.items()}
        self.relations = [f for f in table.fields if f.is_relation]
        self.required = [f for f in table.fields if not f.blank]

    def get_import_fields(self) -> list[Field]:
        return list(self.fields.values())

    def get_export_fields(self, selected_fields: object = None) -> list[Field]:
        return self.get_import_fields()

    def rows(self, queryset: Any = None) -> list[Any]:
        """The stored rows, oldest first, with their lists."""
        queryset = self.get_queryset() if queryset is None else queryset
        related = [f.name for f in self.relations]
        rows = {row.pk: self._listless(row) for row in queryset.select_related(*related)}
        for listing in self.table.listings:
            slots = listing.slot.objects.filter(**listing.where).select_related(listing.target)
            for slot in slots:
                if slot.owner_id in rows:
                    getattr(rows[slot.owner_id], listing.column).append(
                        getattr(slot, listing.target)
                    )
        return [rows[pk] for pk in sorted(rows)]

    def _listless(self, row: Any) -> Any:
        for listing in self.table.listings:
            setattr(row, listing.column, [])
        return row

    def _cells(self, instance: Any, columns: Any) -> dict[str, Any]:
        return {column: self.fields[column].export(instance) for column in columns}

    def before_import(self, dataset: object, **kwargs: object) -> None:
        # Who holds each value of a one-to-one column, such as the kit of each class.
        self.holders = {
            field: dict(self.get_queryset().values_list(field.attname, "name"))
            for field in self.relations
            if field.unique
        }

    def init_instance(self, row: object = None) -> Any:
        return self._listless(self.table.model())

    def after_init_instance(self, instance: Any, new: bool, row: Any, **kwargs: object) -> None:
        self.before = {} if new else self._cells(instance, row)
        if not new:
            row["name"] = instance.name  # Matching in another case is no renaming.

    def skip_row(self, instance: Any, original: None, row: Any, errors: Any = None) -> bool:
        return not errors and self.before == self._cells(instance, row)

    def validate_instance(self, instance: Any, errors: Any = None, **kwargs: object) -> None:
        """The admin form's validation, less the queries that matching by name has made needless."""
        errors = dict(errors or {})
        for field in self.required:
            if getattr(instance, field.attname) in (None, ""):
                errors.setdefault(field.name, [ValidationError("This column needs a value.")])
        for field, holders in self.holders.items():
            holder = holders.setdefault(getattr(instance, field.attname), instance.name)
            if holder != instance.name:
                taken = f"“{holder}” is for this {field.verbose_name} already."
                errors.setdefault(field.name, [ValidationError(taken)])
        try:
            skipped = {*errors, *(field.name for field in self.relations)}
            instance.full_clean(skipped, validate_unique=False, validate_constraints=False)
        except ValidationError as error:
            errors = error.update_error_dict(errors)
        if errors:
            raise ValidationError(errors)

    def after_save_instance(self, instance: Any, row: Any, **kwargs: object) -> None:
        after = self._cells(instance, row)
        cells = {c: (self.before.get(c), v) for c, v in after.items() if v != self.before.get(c)}
        self.changes.append(Change(self.table, instance, not self.before, cells))

    def bulk_update(self, *args: object, **kwargs: object) -> None:
        # An upsert, because Django's bulk_update spends a CASE expression on every cell.
        self.table.model.objects.bulk_create(
            self.update_instances,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[field.name for field in self.table.fields],
        )
        self.update_instances.clear()

    def after_import(self, dataset: object, result: Any, **kwargs: object) -> None:
        if result.base_errors:
            return
        for listing in self.table.listings:
            owners = (change.row for change in self.changes if listing.column in change.cells)
            while batch := list(islice(owners, BATCH)):
                listing.slot.objects.filter(owner__in=batch, **listing.where).delete()
                listing.slot.objects.bulk_create(
                    listing.slot(owner=owner, **{listing.target: target}, **listing.where)
                    for owner in batch
                    for target in getattr(owner, listing.column)
                )


def resource_for(table: Table) -> TableResource:
    resource: TableResource = modelresource_factory(table.model, TableResource)(table)
    return resource
