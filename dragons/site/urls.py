from django.contrib import admin
from django.urls import include, path

from dragons.catalog.views import art
from dragons.heroes.views import signing_in
from dragons.site import backup_download, views
from dragons.web.privacy import public

admin.site.login_form = signing_in.AdminSignInForm

urlpatterns = [
    path("art/<slug:group>/<slug:name>.svg", public(art), name="art"),
    path("", include("battles.urls")),
    path("", include("dragons.heroes.urls")),
    path("", include("world.urls")),
    path("", include("shop.urls")),
    path("manifest.webmanifest", public(views.manifest), name="manifest"),
    path("admin/backup/", admin.site.admin_view(backup_download.download), name="download-backup"),
    path("admin/", include("dragons.workshop.admin.urls")),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
