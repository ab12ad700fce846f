from django.contrib import admin
from django.urls import path, re_path

from dragons.workshop.admin import lab, pictures, replaying, transfer

app_name = "workshop"
staff = admin.site.admin_view

urlpatterns = [
    path("import/", staff(transfer.upload), name="import"),
    re_path(r"^export/(\w+)\.(csv|xlsx)$", staff(transfer.export), name="export"),
    path("pack/<id:adventure_id>/", staff(transfer.pack), name="pack"),
    path("upload/", staff(pictures.upload), name="upload"),
    path("replay/", staff(replaying.verdict), name="replay"),
    path("lab/", staff(lab.page), name="lab"),
    re_path(rf"^lab/({'|'.join(lab.PARTS)})/$", staff(lab.part), name="lab-part"),
]
