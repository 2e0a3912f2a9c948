"""What the ranking offers the window. It stands beside the stage, so it has no tab."""

from entropy_gui._i18n import N_
from entropy_gui._ui.views.ranking.picture import ranking_picture
from entropy_gui._ui.views.registry import ViewRecord

VIEW = ViewRecord(picture=ranking_picture, picture_name=N_("Picture of the ranking"))
