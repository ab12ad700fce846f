"""Which shipped content this world has been given."""

from django.db import models


class Shipment(models.Model):
    """A state of the shipped files that has been looked through."""

    bookkeeping = True

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class Delivery(models.Model):
    """A shipped row, and the row that it became, which a host may since have renamed or deleted."""

    bookkeeping = True

    table = models.CharField(max_length=20)
    name = models.TextField()
    row_id = models.BigIntegerField()
    cells = models.JSONField(default=dict)  # Each column's text, as it was last shipped.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "name"], name="delivered_once"),)

    def __str__(self) -> str:
        return f"{self.table}: {self.name}"
